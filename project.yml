title: "spacy-flexsts"
description: "Build and measure the systems in configs/. docs/results.md explains the output."

vars:
  # A trained pipeline to build the systems on, such as pt_core_news_md, in place of a blank one.
  base_pt: "blank"
  base_en: "blank"
  # With 1, a benchmark or corpus that cannot be had is an error.
  strict: 0
  # The share of its examples that the judge is trained on. A small one makes a quick trial.
  judge_share: 1.0

directories: ["assets", "training", "metrics"]

workflows:
  evaluate: [fetch, build, measure]
  # The rest need the "experiments" extra, and the first spaCy's md and lg pipelines too.
  experiments:
    [fetch-all, build, measure, accuracy, ablation, merging, claims, helpdesk, retrieval, strategies, iterative, speed, scale, million]
  model: [fetch-all, lexicon, distil, embedder, refine, heads, judge, last-layer, confidence, closeness]

# No command lists deps or outputs: the runner cannot see changed package code, so the scripts
# decide for themselves what is current. Nothing is quoted, because on Windows it keeps the quotes.
commands:
  - name: fetch
    help: "Fetch the benchmarks into assets/, from their URLs or from FLEXSTS_MIRROR"
    script: ["python -m scripts.fetch --strict ${vars.strict}"]

  - name: fetch-all
    help: "The same, with the sets of relations, intents and passages, and the text to distil on"
    script: ["python -m scripts.fetch --strict 1 --everything"]

  - name: build
    help: "Build each config into training/, unless it is current"
    script:
      - "python -m scripts.build --base-pt ${vars.base_pt} --base-en ${vars.base_en} --strict ${vars.strict}"

  - name: measure
    help: "Evaluate the built systems on the test sets, and write metrics/"
    script: ["python -m scripts.evaluate"]

  - name: accuracy
    help: "The default system, bare and fitted, beside TF-IDF, WordLlama and MiniLM"
    script: ["python -m scripts.accuracy"]

  - name: ablation
    help: "What each group of the default system's features earns"
    script: ["python -m scripts.heads ablate"]

  - name: merging
    help: "The relation and de-duplication, bare and after fit_relations, beside MiniLM"
    script:
      - "python -m scripts.merging pairs"
      - "python -m scripts.merging messages"
      - "python -m scripts.merging sets"

  - name: claims
    help: "Claims against their sources, beside an NLI cross-encoder"
    script: ["python -m scripts.claims"]

  - name: helpdesk
    help: "Intents, passages and product names, beside the peers; and learning from a teacher"
    script:
      - "python -m scripts.helpdesk search"
      - "python -m scripts.helpdesk match"
      - "python -m scripts.helpdesk match --full"
      - "python -m scripts.helpdesk scope"
      - "python -m scripts.helpdesk confidence"
      - "python -m scripts.helpdesk adapt"

  - name: strategies
    help: "FlexSTS's four alignment strategies and disambiguation, on pt_core_news_md"
    script: ["python -m scripts.strategies"]

  - name: iterative
    help: "Kajiwara's tables and plot, the choice of settings, and the effect on other systems"
    script:
      - "python -m scripts.iterative choose"
      - "python -m scripts.iterative slides"
      - "python -m scripts.iterative effect"

  - name: retrieval
    help: "Top-1 accuracy of search beside TF-IDF, BM25 and MiniLM"
    script: ["python -m scripts.retrieval"]

  - name: speed
    help: "Speed and memory of scoring beside the peers. It needs build first"
    script:
      - "python -m scripts.speed rates"
      - "python -m scripts.speed portuguese"
      - "python -m scripts.speed start"
      - "python -m scripts.speed memory"
      - "python -m scripts.speed growth"
      - "python -m scripts.speed workers"

  - name: scale
    help: "Time and memory of HAL and adaptation on large inputs"
    script:
      - "python -m scripts.scale hal"
      - "python -m scripts.scale adapt"

  - name: million
    help: "Indexing, search and de-duplication at a hundred thousand texts and at a million"
    script:
      - "python -m scripts.million template"
      - "python -m scripts.million index --size 100000"
      - "python -m scripts.million index"
      - "python -m scripts.million dedupe --size 100000"
      - "python -m scripts.million dedupe"

  - name: lexicon
    help: "Compile the WordNet tables and lexicons into training/model/"
    script: ["python -m scripts.tables lexicon"]

  - name: distil
    help: "Distil word vectors from multilingual MiniLM into training/"
    script: ["python -m scripts.tables vectors pt", "python -m scripts.tables vectors en"]

  - name: embedder
    help: "Distil the text vectors from all-mpnet-base-v2 into training/model/"
    script: ["python -m scripts.embedder"]

  - name: refine
    help: "Fold the word vectors into the embedder's table, and train it on the written text"
    script: ["python -m scripts.refine"]

  - name: heads
    help: "Fit the score's heads on the training splits, into training/model/"
    script: ["python -m scripts.heads fit"]

  - name: judge
    help: "Train the judge into training/model/, from its checkpoints in training/judge/"
    script: ["python -m scripts.judge --share ${vars.judge_share}"]

  - name: last-layer
    help: "Fit the relation's last layer, into training/model/"
    script: ["python -m scripts.last_layer"]

  - name: confidence
    help: "Calibrate the confidence of match, into training/model/"
    script: ["python -m scripts.confidence"]

  - name: closeness
    help: "Set the model in training/model/ beside the one that ships"
    script: ["python -m scripts.closeness"]
