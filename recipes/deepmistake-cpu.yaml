# MCL-WiC, then DWUG ES bin2 ALL, cut down to what a CPU can train: the base model, frozen word
# embeddings, short contexts, one order of each pair, and few, larger steps.
# Run it where `data` is the folder that docs/data.md describes:
#   senseshift run --configfile deepmistake-cpu.yaml

language: es
usages: data/dwug-es/test
gold: data/dwug-es/test
wic: {mcl-test: data/mcl-wic/test/multilingual/test.en-en.data}
score: {recipe: mcl-dwug}
cluster: {edges: binary}
shards: {words: 10}             # a finished shard outlives a kill

training:
  data:
    mcl: {format: mcl-wic, language: en, path: data/mcl-wic/training/training.en-en.data}
    mcl-dev: {format: mcl-wic, language: en, path: data/mcl-wic/dev/multilingual/dev.en-en.data}
    dwug: {format: dwug, language: es, path: data/dwug-es/dev, labels: bin2, validation_words: 5}

  recipes:
    mcl-dwug:
      scorer: deepmistake
      model: FacebookAI/xlm-roberta-base
      freeze_embeddings: true
      steps:
        - &step
          data: mcl
          validation: mcl-dev
          epochs: 1
          learning_rate: 0.00003
          window: 48
          batch: 16
          accumulate: 2
          orders: one
          checks_per_epoch: 1
        - {<<: *step, data: dwug, learning_rate: 0.00001}
