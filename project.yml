title: ncner_spacy
description: Train, test and package the NC model. docs/workflows.md explains each workflow.

vars:
  # sample, resume, msra, weibo, or a folder with train, dev and test files.
  corpus: sample
  # auto, cpu, paper, cnn, or the path of a config.
  config: auto
  gpu_id: -1
  # --lenient repairs the illegal tags in a folder's files, and reports each repair.
  reading: --no-lenient
  # For the paper workflow.
  paper_epochs: 2
  paper_layers: 6
  paper_frozen_layers: 3
  seeds: 1
  # Corpora of many files. Their names and checksums are in assets/checksums, where ready-made.tsv
  # also lists the text, names and further corpora that the ready-made model learns from.
  listed_assets:
    swne: https://raw.githubusercontent.com/emorynlp/swne/94f0e26268a8669ca79e41d8787ffa6392778486/dat/swne
    earnings21: https://raw.githubusercontent.com/revdotcom/speech-datasets/2f1a8f00bc2bd72e57a459c7ac8dae4041e3e078/earnings21

workflows:
  all: [fetch, convert, train, evaluate, package, install, invariance, asr]
  paper: [fetch, convert, paper-table]
  ready-made:
    - ready-made-data
    - ready-made-broad
    - ready-made-hardened
    - ready-made-long
    - ready-made-settled
    - ready-made-release
  teacher: [ready-made-data, teacher-public, teacher-today, teacher-labels]
  swne: [swne-scores]
  asr-experiment: [asr-earnings21, asr-aishell]
  correction: [correction-fit, correction-tables]

commands:
  - name: fetch
    help: Fetch the corpus and verify it
    script:
      - python -m scripts.fetch "${vars.corpus}"
    no_skip: true

  - name: convert
    help: Convert it to DocBin files, and hold out a dev split if it has none
    script:
      - python -m scripts.convert "${vars.corpus}" "corpus/${vars.corpus}" ${vars.reading}
    deps: ["assets/downloads/${vars.corpus}"]
    outputs: ["corpus/${vars.corpus}"]

  - name: train
    help: Train the NC model
    script:
      - python -m scripts.train "${vars.corpus}" "corpus/${vars.corpus}" "training/${vars.corpus}"
        --config "${vars.config}" --gpu-id ${vars.gpu_id}
    deps:
      - corpus/${vars.corpus}
      - configs/cpu.cfg
      - configs/paper.cfg
      - configs/cnn.cfg
      - assets/zh_ncner/zh_ncner/pipeline
    outputs: ["training/${vars.corpus}/model-best"]

  - name: evaluate
    help: Score the best checkpoint on the test split
    script:
      - python -m scripts.report scores "training/${vars.corpus}/model-best"
        "corpus/${vars.corpus}" "metrics/${vars.corpus}" --gpu-id ${vars.gpu_id}
    deps: &trained ["training/${vars.corpus}/model-best", "corpus/${vars.corpus}"]
    outputs: ["metrics/${vars.corpus}/scores.json", "metrics/${vars.corpus}/scores.html"]

  - name: package
    help: Build the zh_ncner wheel
    script:
      - python -m scripts.package "training/${vars.corpus}/model-best" "packages/${vars.corpus}"
    deps: ["training/${vars.corpus}/model-best"]
    outputs: ["packages/${vars.corpus}"]

  - name: install
    help: Install the wheel, unless this environment has it already
    script:
      - python -m scripts.install "packages/${vars.corpus}"
    no_skip: true

  - name: invariance
    help: Write the invariance report
    script:
      - python -m scripts.report invariance "training/${vars.corpus}/model-best"
        "corpus/${vars.corpus}" "metrics/${vars.corpus}" --gpu-id ${vars.gpu_id}
    deps: *trained
    outputs: ["metrics/${vars.corpus}/invariance.json", "metrics/${vars.corpus}/invariance.html"]

  - name: asr
    help: Write an ASR report on the simulated transcripts
    script:
      - python -m scripts.ncner asr assets/asr/simulated-reference.txt
        assets/asr/simulated-recogniser-a.txt assets/asr/simulated-recogniser-b.txt
        --model "training/${vars.corpus}/model-best"
        --html "metrics/${vars.corpus}/asr-simulated.html"
    deps: ["training/${vars.corpus}/model-best", assets/asr]
    outputs: ["metrics/${vars.corpus}/asr-simulated.html"]

  - name: paper-table
    help: Train and score the ablations and baselines, going on from where it was stopped
    script:
      - python -m scripts.paper.run "${vars.corpus}" --epochs ${vars.paper_epochs}
        --layers ${vars.paper_layers} --frozen-layers ${vars.paper_frozen_layers}
        --seeds ${vars.seeds} --gpu-id ${vars.gpu_id}
    no_skip: true

  - name: ready-made-data
    help: Fetch the ready-made model's corpora and texts, and bring their labels to one convention
    script:
      - python -m scripts.fetch msra aishell-ner cluener weibo resume cmner uner-gsdsimp address
        works youku smp2019 chfinann duee text names
      - python -m scripts.ready_made.data
    deps: [assets/modern, assets/today, scripts/ready_made/conventions.py]
    outputs: [corpus/ready-made]

  - name: ready-made-broad
    help: Train the student on gold and the teacher's labels
    script:
      - python -m scripts.ready_made.student broad
    deps: [corpus/ready-made]
    outputs: [training/ready-made/broad.pt]

  - name: ready-made-hardened
    help: Go on with adversarial training
    script:
      - python -m scripts.ready_made.student hardened
    deps: [training/ready-made/broad.pt]
    outputs: [training/ready-made/hardened.pt]

  - name: ready-made-long
    help: Average those stages with their start, and train from there for the longest
    script:
      - python -m scripts.ready_made.student long
    deps: [training/ready-made/hardened.pt]
    outputs: [training/ready-made/long.pt]

  - name: ready-made-settled
    help: Average again, and train briefly at a low rate
    script:
      - python -m scripts.ready_made.student settled
    deps: [training/ready-made/long.pt]
    outputs: [training/ready-made/settled.pt]

  - name: ready-made-release
    help: Replace the weights in assets/zh_ncner, and the heads in assets/zh_ncner_full
    script:
      - python -m scripts.ready_made.release settled
    deps: [training/ready-made/settled.pt]
    outputs: [assets/zh_ncner/zh_ncner/pipeline]

  - name: teacher-public
    help: Train the NC model on BERT, on the public corpora
    script:
      - python -m scripts.ready_made.teacher public
    deps: [assets/today/train.tsv]
    outputs: [training/ready-made/teacher-public.pt]

  - name: teacher-today
    help: Go on with the model-labelled sentences of today's text
    script:
      - python -m scripts.ready_made.teacher today
    deps: [training/ready-made/teacher-public.pt]
    outputs: [training/ready-made/teacher-today.pt]

  - name: teacher-labels
    help: Label two million characters of public text, and replace the stored labels
    script:
      - python -m scripts.ready_made.teaching 2
    deps: [training/ready-made/teacher-today.pt]
    outputs: [assets/today/teacher.tsv.xz]

  - name: swne-scores
    help: Score English models on SwNE, as written and as speech
    script:
      - python -m scripts.fetch swne
      - python -m scripts.swne assets/downloads/swne
    outputs: [metrics/swne.json]

  - name: asr-earnings21
    help: Run the ASR paper's experiment on Earnings-21
    script:
      - python -m scripts.fetch earnings21
      - python -m scripts.asr_experiment earnings21 assets/downloads/earnings21
    outputs: [metrics/earnings21-gold.json, metrics/earnings21-paper.json]

  - name: asr-aishell
    help: Run the ASR paper's experiment on AISHELL, with the installed zh_ncner
    script:
      - python -m scripts.fetch aishell-ner aishell-asr
      - python -m scripts.asr_experiment aishell assets/downloads/aishell-ner
        assets/downloads/aishell-asr
    no_skip: true

  - name: correction-fit
    help: Rebuild the counts of `ncner correct`, and fit its weights to assets/zh_ncner
    script:
      - python -m scripts.fetch aishell-ner seaco smp2019 names text
      - python -m scripts.correction.count assets/downloads
      - python -m scripts.correction.fit assets/downloads
    no_skip: true

  - name: correction-tables
    help: Print the tables of docs/correct.md
    script:
      - python -m scripts.fetch aishell-ner aishell-asr earnings21 seaco smp2019 names text
      - python -m scripts.correction.measure assets/downloads
    no_skip: true

assets:
  - dest: assets/downloads/resume/train.char.bmes
    url: https://raw.githubusercontent.com/jiesutd/LatticeLSTM/24d17f4270f11d2f75046789d8b67eaa2b907dce/ResumeNER/train.char.bmes
    checksum: "badab28955123a81149f5d3148290bf1"
    extra: true
  - dest: assets/downloads/resume/dev.char.bmes
    url: https://raw.githubusercontent.com/jiesutd/LatticeLSTM/24d17f4270f11d2f75046789d8b67eaa2b907dce/ResumeNER/dev.char.bmes
    checksum: "3053f33e3347af60dabc03e5e2a98dd6"
    extra: true
  - dest: assets/downloads/resume/test.char.bmes
    url: https://raw.githubusercontent.com/jiesutd/LatticeLSTM/24d17f4270f11d2f75046789d8b67eaa2b907dce/ResumeNER/test.char.bmes
    checksum: "a0b7592d9fc2f254a03d9cf0bf81ba7a"
    extra: true
  - dest: assets/downloads/msra/MSRA.zip
    url: https://raw.githubusercontent.com/zhooufeng/Data/5336c7962aa05bb4ee356707a8f44cb087baaa01/MSRA.zip
    checksum: "7119913d9ca3fe627d716ea67eed8331"
    extra: true
  - dest: assets/downloads/weibo/weiboNER_2nd_conll.train
    url: https://raw.githubusercontent.com/hltcoe/golden-horse/7a73c08e45ed94312af4ef2d97cc35a47d029e99/data/weiboNER_2nd_conll.train
    checksum: "452359bfc9c5b1a5196b16772e5ff8bb"
    extra: true
  - dest: assets/downloads/weibo/weiboNER_2nd_conll.dev
    url: https://raw.githubusercontent.com/hltcoe/golden-horse/7a73c08e45ed94312af4ef2d97cc35a47d029e99/data/weiboNER_2nd_conll.dev
    checksum: "1c0d3912fb7162d9c36450efe34dedd4"
    extra: true
  - dest: assets/downloads/weibo/weiboNER_2nd_conll.test
    url: https://raw.githubusercontent.com/hltcoe/golden-horse/7a73c08e45ed94312af4ef2d97cc35a47d029e99/data/weiboNER_2nd_conll.test
    checksum: "8e098069b27c3765726416ecce6b1b01"
    extra: true
  - dest: assets/downloads/cluener/train.json
    url: https://raw.githubusercontent.com/hemingkx/CLUENER2020/4bfd0b5fdd1537558f0c32dd28339af1f337afc9/BERT-CRF/data/clue/train.json
    checksum: "f85adee4fb969671db9b1f56e539573f"
    extra: true
  - dest: assets/downloads/aishell-ner/aishell_ner_transcript.dev.txt
    url: https://raw.githubusercontent.com/Alibaba-NLP/AISHELL-NER/fb11b6495281bc9bbc2bea7b8bde9eb3c19a4605/data/aishell_ner_transcript.dev.txt
    checksum: "ec89564484c21cab3c51ea06cd5a25cc"
    extra: true
  - dest: assets/downloads/aishell-ner/aishell_ner_transcript.test.txt
    url: https://raw.githubusercontent.com/Alibaba-NLP/AISHELL-NER/fb11b6495281bc9bbc2bea7b8bde9eb3c19a4605/data/aishell_ner_transcript.test.txt
    checksum: "2d79e3b4ed71cc5e6a66d3cd56b71cd8"
    extra: true
  - dest: assets/downloads/aishell-asr/attention_rescoring/text
    url: https://raw.githubusercontent.com/lxp3/wenet-ascend-910b3/1093100c0852794154c496d9d2410866d4dccbfb/examples/aishell/s0/exp/conformer/attention_rescoring/text
    checksum: "d3e3cdaf2e1737285e58805d0d7d3982"
    extra: true
  - dest: assets/downloads/aishell-asr/ctc_greedy_search/text
    url: https://raw.githubusercontent.com/lxp3/wenet-ascend-910b3/1093100c0852794154c496d9d2410866d4dccbfb/examples/aishell/s0/exp/conformer/ctc_greedy_search/text
    checksum: "3e0cd4bffd8521ccad68d46909b73011"
    extra: true
  - dest: assets/downloads/biasing/test-clean.biasing_100.tsv
    url: https://raw.githubusercontent.com/facebookresearch/fbai-speech/43cdb3ca9644a755d5c6cc55cbcc91132f85ed44/is21_deep_bias/ref/test-clean.biasing_100.tsv
    checksum: "5ca554796ddd53263537392b96591dc1"
    extra: true
  - dest: assets/downloads/biasing/test-clean.b1.rnnt_baseline.tsv
    url: https://raw.githubusercontent.com/facebookresearch/fbai-speech/43cdb3ca9644a755d5c6cc55cbcc91132f85ed44/is21_deep_bias/hyp/test-clean.b1.rnnt_baseline.tsv
    checksum: "e8f16ef2bb45e80951133d052f9376c9"
    extra: true
  - dest: assets/downloads/biasing/test-clean.s2.b1+wfst.biasing_100.tsv
    url: https://raw.githubusercontent.com/facebookresearch/fbai-speech/43cdb3ca9644a755d5c6cc55cbcc91132f85ed44/is21_deep_bias/hyp/test-clean.s2.b1%2Bwfst.biasing_100.tsv
    checksum: "3ff46f7d635d395e0e6c73e717c09ed0"
    extra: true
  - dest: assets/downloads/seaco/dev_hotword.txt
    url: https://raw.githubusercontent.com/R1ckShi/SeACo-Paraformer/855b0fb7cadd57f111e192dcd08682ebf391693b/data/dev/hotword.txt
    checksum: "1f410a68046239b22e7e7e6087eb59f1"
    extra: true
  - dest: assets/downloads/seaco/test_hotword.txt
    url: https://raw.githubusercontent.com/R1ckShi/SeACo-Paraformer/855b0fb7cadd57f111e192dcd08682ebf391693b/data/test/hotword.txt
    checksum: "f6b344e147e117c4079343dbe48af421"
    extra: true
