# Rebuilds the weights of the default scorer, into results/models/adapter.
# Run it where `data` is the folder that docs/data.md describes:
#   senseshift run --configfile adapter.yaml

language: en

training:
  data:
    italian: {format: wic-ita, language: it, path: data/wic-ita/ranking/train.jsonl}
    italian-dev: {format: wic-ita, language: it, path: data/wic-ita/ranking/dev.jsonl}
    russian: {format: rusemshift, language: ru, path: data/rusemshift/*.tsv, example: mean, validation_words: 16}
    german:
      {format: comedi, language: de, path: data/comedi/*/german, example: mean, exclude: data/dwug-de, validation_words: 10}
    chinese: {format: comedi, language: zh, path: data/comedi/*/chinese, example: mean}
    spanish: {format: dwug, language: es, path: data/dwug-es/dev, example: mean}
    mcl-en:
      {format: mcl-wic, language: en, path: data/mcl-wic/training/training.en-en.data, exclude: data/dwug-en, terms: CC BY-NC 4.0}
    mcl-fr: {format: mcl-wic, language: fr, path: data/mcl-wic/dev/multilingual/dev.fr-fr.data, terms: CC BY-NC 4.0}
    mcl-ar: {format: mcl-wic, language: ar, path: data/mcl-wic/dev/multilingual/dev.ar-ar.data, terms: CC BY-NC 4.0}

  recipes:
    adapter:
      scorer: adapter
      model: FacebookAI/xlm-roberta-base
      adapter: {depth: 10, first_layer: 1, rank: 10}
      steps:
        # Short windows are cheap. The second step accustoms the adapter to those of a run.
        - data: {italian: 1, russian: 0.6, german: 1, chinese: 1, spanish: 1, mcl-en: 0.35, mcl-fr: 0.5, mcl-ar: 0.5}
          window: 32
          learning_rate: 0.0005
          checks_per_epoch: 1
        - data: {italian: 0.35, russian: 0.15, german: 0.55, chinese: 0.7, spanish: 1, mcl-en: 0.08}
          validation: italian-dev
          window: 64
          learning_rate: 0.00025
          checks_per_epoch: 1
