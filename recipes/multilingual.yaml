# Trains the multilingual adapters, into results/models.
# Run it where `data` is the folder that docs/data.md describes:
#   senseshift run --configfile multilingual.yaml
#
# The default, base-v4, is the mean of the recipes `base-taught` and `base-taught-again`.
# Set `pseudo_words` below to 0.15, run the two, and then:
#   senseshift average results/models/base-taught results/models/base-taught-again --output base-mean
# Then copy `clusterer`, `boundary`, `measure` and `precision` from base-v4's card.json.
#
# They go on from base-v3, which is one part base-v2 and two parts the recipe `base`.
# Set `pseudo_words` below to 0.1, run that recipe, and then:
#   cp -r results/models/base base-copy
#   senseshift average base-v2 results/models/base base-copy --output base-mean
#
# base-v2 is `base` with `pseudo_words` left at 0.4, and english-v1 as its teacher.

language: en

training:
  data:
    italian: {format: wic-ita, language: it, path: data/wic-ita/ranking/train.jsonl, terms: not stated}
    russian:
      {format: rusemshift, language: ru, path: data/rusemshift/*.tsv, example: mean, validation_words: 16, terms: not stated}
    german:
      format: comedi
      language: de
      path: data/comedi/*/german
      example: mean
      exclude: data/dwug-de
      validation_words: 10
      terms: not stated
    chinese: {format: comedi, language: zh, path: data/comedi/*/chinese, example: mean, terms: not stated}
    spanish: {format: dwug, language: es, path: data/dwug-es/dev, example: mean, terms: not stated}
    noad: &english
      format: senses
      language: en
      path: data/senses/noad-semcor-masc/usages.jsonl.xz
      exclude: [data/dwug-en, data/senses/coarsewsd-20/usages.jsonl.xz]
      validation_words: 50
      pseudo_words: &pseudo_words 0.4   # the other sets take this over
      terms: CC BY 4.0, and the notices of SemCor's and MASC's texts
    quotations:
      <<: *english
      path: data/senses/wiktionary-en-quotes/usages.jsonl.xz
      validation_words: 30
      related: 0.25             # it names no entries, so its homonyms are among these
      terms: Wiktionary, CC BY-SA
    webster:
      <<: *english
      path: data/senses/gcide/usages.jsonl.xz
      validation_words: 0
      terms: Webster 1913 is in the public domain; GCIDE is GPL-2+
    elexis:
      format: senses
      path: data/senses/elexis-wsd/usages.jsonl.xz
      exclude: [data/dwug-en, data/senses/coarsewsd-20/usages.jsonl.xz, data/dwug-es/test, data/dwug-es/extra]
      related: 0.45             # its dictionaries part senses that most readers keep together
      pseudo_words: *pseudo_words
      terms: CC BY-SA 4.0
    axolotl:
      format: senses
      path: data/senses/axolotl24/usages.jsonl.xz
      pseudo_words: *pseudo_words
      terms: not stated; its repository is GPL-3
    latin:
      format: senses
      language: la
      path: data/senses/latin-lewis-short/usages.jsonl.xz
      related: 0.45
      pseudo_words: *pseudo_words
      terms: MIT
    novels:
      format: text
      language: es
      path: data/corpora-es/old/*.txt.gz
      exclude: [data/dwug-es/test, data/dwug-es/extra]
      terms: public domain

  recipes:
    # With `pseudo_words` at 0.1, this gave large-v2. large-v1 had 0.4, seed 0 and no teacher.
    large: &large
      model: FacebookAI/xlm-roberta-large
      adapter: {depth: 20, first_layer: 9, rank: 16}
      precision: int8           # for a CPU without bfloat16; leave it out elsewhere
      seed: 1
      steps:
        - data:
            italian: 0.45
            russian: 0.2
            german: 1
            chinese: 1
            spanish: 1.5
            noad: 0.4
            quotations: 0.3
            webster: 0.1
            elexis: 0.15
            axolotl: 0.25
            latin: 0.2
          teacher: base-v3
          teacher_weight: 3
          window: 40
          learning_rate: 0.0004
          checks_per_epoch: 1

    # With `pseudo_words` at 0.3. large-v3 is the mean of this and large-v2, so the two share their seed.
    # Both were trained in bfloat16, without the `precision` above.
    large-untaught:
      <<: *large
      steps:
        - data:
            italian: 0.7
            russian: 0.3
            german: 1.5
            chinese: 1
            spanish: 2
            noad: 0.35
            quotations: 0.25
            webster: 0.1
            elexis: 0.2
            axolotl: 0.25
            latin: 0.2
          window: 40
          learning_rate: 0.0004
          checks_per_epoch: 1

    base:
      model: FacebookAI/xlm-roberta-base
      adapter: {depth: 10, rank: 16}
      steps:
        # English has the most labels and the best teacher, and the encoder carries that to other languages.
        - data: {noad: 0.4, quotations: 0.35, webster: 0.1}
          teacher: english-v3
          teacher_weight: 5
          window: 32
          checks_per_epoch: 1
        - data:
            italian: 1
            russian: 0.4
            german: 1
            chinese: 1
            spanish: 1
            noad: 0.25
            quotations: 0.15
            elexis: 0.15
            axolotl: 0.25
            latin: 0.3
          window: 32
          checks_per_epoch: 1
        - data: {italian: 0.35, russian: 0.12, german: 0.55, chinese: 0.7, spanish: 1, noad: 0.08, elexis: 0.02}
          window: 64
          learning_rate: 0.00025
          checks_per_epoch: 1

    base-taught: &taught
      weights: base-v3
      model: FacebookAI/xlm-roberta-base
      precision: int8           # for a CPU without bfloat16; leave it out elsewhere
      seed: 1
      steps:
        - data:
            italian: 1
            russian: 0.6
            german: 2
            chinese: 1
            spanish: 2
            noad: 1
            quotations: 0.8
            webster: 0.3
            elexis: 0.5
            axolotl: 0.6
            latin: 0.5
          epochs: 0.3
          teacher: large-v3
          teacher_weight: 10
          window: 64
          learning_rate: 0.0004
          checks_per_epoch: 1

    base-taught-again:
      <<: *taught
      seed: 2

    small:
      model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
      adapter: {depth: 12, rank: 24}
      steps:
        # The teacher gives a vector for every word of these sentences, and not only for the labelled ones.
        - data:
            italian: 1
            russian: 0.4
            german: 1
            chinese: 1
            spanish: 1.5
            noad: 0.3
            quotations: 0.3
            elexis: 0.25
            axolotl: 0.25
            latin: 0.2
          teacher: base-v2
          teacher_weight: 5
          window: 40
          learning_rate: 0.001
          checks_per_epoch: 1

    # With `pseudo_words` at 0.1, this gave small-v3. small-v2 came from small-v1 and about half as much data:
    # its card.json has the shares.
    small-longer:
      weights: small-v2
      model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
      seed: 3
      steps:
        - data:
            italian: 1.2
            russian: 0.6
            german: 3
            chinese: 0.3
            spanish: 1.5
            noad: 1
            quotations: 1
            webster: 0.3
            elexis: 0.6
            axolotl: 0.2
            latin: 0.1
            novels: 0.03
          teacher: base-v3
          teacher_weight: 5
          window: 40
          learning_rate: 0.001
          checks_per_epoch: 3
