# Trains the adapters for English on sense-labelled text, into results/models.
# Run it where `data` is the folder that docs/data.md describes:
#   senseshift run --configfile english.yaml
#
# The default, english-v3, is the mean of english-v2 and three more adapters. For each, set
# `pseudo_words` below, run the recipe, and copy its folder out of results/models:
#   english-none        `english` with 0
#   english-many        `english` with 0.9
#   english-few-taught  `english` with 0.1, and then `english-taught` with that one as its `weights`
# All three were trained in bfloat16. Then:
#   senseshift average english-v2 english-few-taught english-none english-many --output english-mean
# Last, copy `clusterer`, `boundary`, `measure` and `precision` from english-v3's card.json.
#
# english-large-v2 is likewise the mean of english-large-v1 and one more run of `english-large`,
# in bfloat16, with `pseudo_words` 0.1 and base-v3 as its teacher.

language: en

training:
  data:
    noad: &english
      format: senses
      language: en
      path: data/senses/noad-semcor-masc/usages.jsonl.xz
      exclude: [data/dwug-en, data/senses/coarsewsd-20/usages.jsonl.xz]
      validation_words: 50
      pseudo_words: 0.4         # the other sets take this over
      terms: CC BY 4.0, and the notices of SemCor's and MASC's texts
    quotations:
      <<: *english
      path: data/senses/wiktionary-en-quotes/usages.jsonl.xz
      validation_words: 30
      related: 0.25             # it names no entries, so its homonyms are among these
      terms: Wiktionary, CC BY-SA
    wiktionary:
      <<: *english
      path: data/senses/wiktionary-en/usages.jsonl.xz
      validation_words: 0
      terms: Wiktionary, CC BY-SA
    webster:
      <<: *english
      path: data/senses/gcide/usages.jsonl.xz
      validation_words: 30
      terms: Webster 1913 is in the public domain; GCIDE is GPL-2+
    semcor:
      <<: *english
      path: data/senses/semcor/usages.jsonl.xz
      validation_words: 0
      related: 0.45             # WordNet parts senses that most readers keep together
      terms: Princeton's licence, for any purpose; ChainNet's entries have no stated terms

  recipes:
    english:
      model: google-bert/bert-base-uncased
      adapter: {depth: 12, first_layer: 3, rank: 10}
      steps:
        - data: {noad: 0.5, quotations: 0.35, wiktionary: 0.25, webster: 0.25, semcor: 0.04}
          window: 40
          learning_rate: 0.0005
          checks_per_epoch: 2

    # Sense labels say nothing of words with one sense, which the first adapter therefore cuts up.
    # The teacher has learnt from graded judgments, and gives a vector for every word of these sentences.
    english-taught:
      weights: english-v1
      model: google-bert/bert-base-uncased
      precision: int8           # for a CPU without bfloat16; leave it out elsewhere
      seed: 1
      steps:
        - data: {noad: 0.4, quotations: 0.35}
          teacher: base-v2
          teacher_weight: 5
          window: 40
          learning_rate: 0.0003
          checks_per_epoch: 1

    english-large:
      model: FacebookAI/roberta-large
      adapter: {depth: 22, first_layer: 11, rank: 16}
      precision: int8           # likewise
      steps:
        # This short step is enough to compare encoders by.
        - data: {noad: 0.15, quotations: 0.1}
          window: 40
          checks_per_epoch: 1
        - data: {noad: 0.4, quotations: 0.3, wiktionary: 0.15, webster: 0.15, semcor: 0.03}
          window: 40
          learning_rate: 0.0004
        - data: {noad: 0.3, quotations: 0.25}
          teacher: base-v2
          teacher_weight: 3
          window: 40
          learning_rate: 0.0002
          checks_per_epoch: 1
