# The training schemes of Homskiy and Arefyev 2022, on xlm-roberta-large. They need a GPU.
# Run it where `data` is the folder that docs/data.md describes. Delete the recipes that you
# do not want, with their data sets and the systems that name them. Then:
#   senseshift run --configfile deepmistake.yaml

language: es
usages: data/dwug-es/test
gold: data/dwug-es/test
cluster: {edges: binary}

score: {recipe: mcl-dwug-xlwsd}
compare:
  - {name: mcl, recipe: mcl}
  - {name: mcl-rss, recipe: mcl-rss}
  - {name: mcl-dwug, recipe: mcl-dwug}

training:
  data:
    # The paper trains on 708 pairs of each language's dev set, and keeps the rest for validation.
    mcl-en: {format: mcl-wic, language: en, path: data/mcl-wic/training/training.en-en.data}
    mcl-ru: {format: mcl-wic, language: ru, path: data/mcl-wic/dev/multilingual/dev.ru-ru.data, validation_words: 146}
    mcl-fr: {format: mcl-wic, language: fr, path: data/mcl-wic/dev/multilingual/dev.fr-fr.data, validation_words: 146}
    mcl-ar: {format: mcl-wic, language: ar, path: data/mcl-wic/dev/multilingual/dev.ar-ar.data, validation_words: 146}
    mcl-zh: {format: mcl-wic, language: zh, path: data/mcl-wic/dev/multilingual/dev.zh-zh.data, validation_words: 146}
    rss: {format: rusemshift, language: ru, path: data/rusemshift/train_comb.tsv, example: mean, labels: bin1}
    rss-dev: {format: rusemshift, language: ru, path: data/rusemshift/dev_2.tsv, example: mean, labels: bin1}
    dwug-bin2-all: &dwug
      {format: dwug, language: es, path: data/dwug-es/dev, example: judgment, labels: bin2, validation_words: 5}
    dwug-bin1-all: {<<: *dwug, labels: bin1}
    dwug-bin2-comp: {<<: *dwug, pairs: compare}
    dwug-bin1-comp: {<<: *dwug, labels: bin1, pairs: compare}
    xlwsd: {format: xl-wsd, language: es, path: data/xl-wsd/*-es/*-es.data.xml}

  recipes:
    mcl: &large
      scorer: deepmistake
      model: FacebookAI/xlm-roberta-large
      steps:
        - &mcl {data: [mcl-en, mcl-ru, mcl-fr, mcl-ar, mcl-zh], epochs: 30}
    mcl-rss: {<<: *large, steps: [*mcl, &rss {data: rss, validation: rss-dev, epochs: 30}]}
    mcl-dwug: {<<: *large, steps: [*mcl, {data: dwug-bin2-all, epochs: 30}]}
    mcl-dwug-bin1: {<<: *large, steps: [*mcl, &bin1 {data: dwug-bin1-all, epochs: 30}]}
    mcl-dwug-comp: {<<: *large, steps: [*mcl, {data: dwug-bin2-comp, epochs: 30}]}
    mcl-dwug-bin1-comp: {<<: *large, steps: [*mcl, {data: dwug-bin1-comp, epochs: 30}]}
    mcl-rss-dwug: {<<: *large, steps: [*mcl, *rss, *bin1]}
    mcl-dwug-xlwsd: {<<: *large, steps: [*mcl, &spanish {data: [dwug-bin2-all, xlwsd], epochs: 30}]}
    mcl-rss-dwug-xlwsd: {<<: *large, steps: [*mcl, *rss, *spanish]}
    one-step:
      <<: *large
      steps:
        - {data: [mcl-en, mcl-ru, mcl-fr, mcl-ar, mcl-zh, rss, dwug-bin2-all, xlwsd], epochs: 30}
