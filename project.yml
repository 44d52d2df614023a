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
  # Corpora of many files. Their names and checksums are in assets/checksums.
  listed_assets:
    swne: https://raw.githubusercontent.com/emorynlp/swne/94f0e26268a8669ca79e41d8787ffa6392778486/dat/swne
    earnings21: https://raw.githubusercontent.com/revdotcom/speech-datasets/2f1a8f00bc2bd72e57a459c7ac8dae4041e3e078/earnings21

workflows:
  all: [fetch, convert, train, evaluate, package, install, invariance, asr]
  paper: [fetch, convert, paper-table]
  ready-made:
    [ready-made-data, ready-made-first, ready-made-rest, ready-made-harden, ready-made-release]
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
    help: Fetch the ready-made model's corpora, and bring them to one convention
    script:
      - python -m scripts.fetch msra aishell-ner cluener weibo
      - python -m scripts.ready_made.data
    deps: [assets/modern, assets/sample, scripts/ready_made/conventions.py]
    outputs: [corpus/ready-made]

  - name: ready-made-first
    help: Train without CLUENER, which shows how the model does on a source that it has not seen
    script:
      - python -m scripts.ready_made.train training/ready-made/without-cluener
        --epochs 4 --leave-out cluener
    deps: [corpus/ready-made, configs/small.cfg]
    outputs: [training/ready-made/without-cluener]

  - name: ready-made-rest
    help: Go on with all the corpora
    script:
      - python -m scripts.ready_made.train training/ready-made/all
        --epochs 6 --start training/ready-made/without-cluener
      - python -m scripts.ready_made.train training/ready-made/last
        --epochs 2 --rate 0.5 --start training/ready-made/all
    deps: [training/ready-made/without-cluener]
    outputs: [training/ready-made/all, training/ready-made/last]

  - name: ready-made-harden
    help: Average the last two stages, and go on with adversarial training
    script:
      - python -m scripts.ready_made.release training/ready-made/all training/ready-made/last
        --output training/ready-made/mean
      - python -m scripts.ready_made.train training/ready-made/hardened
        --epochs 3 --rate 0.5 --push 0.01 --start training/ready-made/mean
    deps: [training/ready-made/all, training/ready-made/last]
    outputs: [training/ready-made/mean, training/ready-made/hardened]

  - name: ready-made-release
    help: Replace the pipeline in assets/zh_ncner
    script:
      - python -m scripts.ready_made.release training/ready-made/mean training/ready-made/hardened
    deps: [training/ready-made/mean, training/ready-made/hardened]
    outputs: [assets/zh_ncner/zh_ncner/pipeline]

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
  - dest: assets/downloads/names/company/short-names.txt
    url: https://raw.githubusercontent.com/wainshine/Company-Names-Corpus/b71e78e9a18f3fad335a45fb2a2d8a4c29e1184e/Company-Shorter-Form%EF%BC%8828W%EF%BC%89.txt
    checksum: "4291d102acb0977a45907990cbfe22ec"
    extra: true
  - dest: assets/downloads/names/divisions/areas.csv
    url: https://raw.githubusercontent.com/modood/Administrative-divisions-of-China/57a0aa9cef47169a2eb74cf057b0245052a34e8c/dist/areas.csv
    checksum: "906407f1a0d4b4f97f1cc15be8fd75c6"
    extra: true
  - dest: assets/downloads/names/divisions/streets.csv
    url: https://raw.githubusercontent.com/modood/Administrative-divisions-of-China/57a0aa9cef47169a2eb74cf057b0245052a34e8c/dist/streets.csv
    checksum: "a120ee3df645d4a9299d9a148fd28668"
    extra: true
  - dest: assets/downloads/names/stocks/executive_prep.csv
    url: https://raw.githubusercontent.com/lemonhu/stock-knowledge-graph/83d9e2ac5f86893d27c7e0a5cd48307327969e65/data/executive_prep.csv
    checksum: "52bcde7ba3e84ec05865acd518051329"
    extra: true
  - dest: assets/downloads/seaco/dev_hotword.txt
    url: https://raw.githubusercontent.com/R1ckShi/SeACo-Paraformer/855b0fb7cadd57f111e192dcd08682ebf391693b/data/dev/hotword.txt
    checksum: "1f410a68046239b22e7e7e6087eb59f1"
    extra: true
  - dest: assets/downloads/seaco/test_hotword.txt
    url: https://raw.githubusercontent.com/R1ckShi/SeACo-Paraformer/855b0fb7cadd57f111e192dcd08682ebf391693b/data/test/hotword.txt
    checksum: "f6b344e147e117c4079343dbe48af421"
    extra: true
  - dest: assets/downloads/smp2019/train.json
    url: https://raw.githubusercontent.com/OnionWang/SMP2019-ECDT-NLU/8a014cc516484257af71d5957e656fc51236501a/dataSet/train.json
    checksum: "18b75fd56e38b1b0ad21307bc5417c15"
    extra: true
  - dest: assets/downloads/text/cmrc2018/cmrc2018_dev.json
    url: https://raw.githubusercontent.com/ymcui/cmrc2018/c0eb1b6ba219847457e6af3180da722bbeb656af/data/cmrc2018_dev.json
    checksum: "279817d0e4a28c696b2d1a22d9d45eae"
    extra: true
  - dest: assets/downloads/text/cmrc2018/cmrc2018_trial.json
    url: https://raw.githubusercontent.com/ymcui/cmrc2018/c0eb1b6ba219847457e6af3180da722bbeb656af/data/cmrc2018_trial.json
    checksum: "1a31e3d1cff40a38d04e1eafe12eb1dc"
    extra: true
  - dest: assets/downloads/text/crud-news/documents_dup_part_10_part_2
    url: https://raw.githubusercontent.com/IAAR-Shanghai/CRUD_RAG/1aace383994e1f68efa12cf2a8e2dadfb4102ceb/data/80000_docs/documents_dup_part_10_part_2
    checksum: "c15e86a1ba3e867a457821904d4c2d60"
    extra: true
  - dest: assets/downloads/text/crud-news/documents_dup_part_11_part_2
    url: https://raw.githubusercontent.com/IAAR-Shanghai/CRUD_RAG/1aace383994e1f68efa12cf2a8e2dadfb4102ceb/data/80000_docs/documents_dup_part_11_part_2
    checksum: "308a9e53fa91b9399a31cc33a4199f22"
    extra: true
  - dest: assets/downloads/text/crud-news/documents_dup_part_1_part_2
    url: https://raw.githubusercontent.com/IAAR-Shanghai/CRUD_RAG/1aace383994e1f68efa12cf2a8e2dadfb4102ceb/data/80000_docs/documents_dup_part_1_part_2
    checksum: "bdb87f2e9adc17e227105c3d402f2261"
    extra: true
  - dest: assets/downloads/text/crud-news/documents_dup_part_2_part_2
    url: https://raw.githubusercontent.com/IAAR-Shanghai/CRUD_RAG/1aace383994e1f68efa12cf2a8e2dadfb4102ceb/data/80000_docs/documents_dup_part_2_part_2
    checksum: "89412d26f621c0a3b22b0f7aeabc047f"
    extra: true
  - dest: assets/downloads/text/crud-news/documents_dup_part_4_part_2
    url: https://raw.githubusercontent.com/IAAR-Shanghai/CRUD_RAG/1aace383994e1f68efa12cf2a8e2dadfb4102ceb/data/80000_docs/documents_dup_part_4_part_2
    checksum: "bb70c159cc768058a9d9fe50f3c3f2ce"
    extra: true
  - dest: assets/downloads/text/fewclue/tnews_unlabeled.json
    url: https://raw.githubusercontent.com/CLUEbenchmark/FewCLUE/62a02c6f31cf32814cfe522f78ef088228840f8d/datasets/tnews/unlabeled.json
    checksum: "6ce9e45f56521fd80e32980ef73fa7b7"
    extra: true
  - dest: assets/downloads/text/fincuge/finese_train_list.json
    url: https://raw.githubusercontent.com/supersymmetry-technologies/BBT-FinCUGE-Applications/654d132de56e85075700358baf558ab4d0cd986f/FinCUGE_Publish/finese/train_list.json
    checksum: "253da9409f74a139a626991f5c77b3b8"
    extra: true
  - dest: assets/downloads/text/fincuge/finfe_train_list.json
    url: https://raw.githubusercontent.com/supersymmetry-technologies/BBT-FinCUGE-Applications/654d132de56e85075700358baf558ab4d0cd986f/FinCUGE_Publish/finfe/train_list.json
    checksum: "962910f41c5fa466127bb3cf38c01de3"
    extra: true
  - dest: assets/downloads/text/kdconv/music_test.json
    url: https://raw.githubusercontent.com/thu-coai/KdConv/653db76432de09a004ba708a68f8bbd5500e6bec/data/music/test.json
    checksum: "30ace36589847eb6fcfd5709338a074b"
    extra: true
  - dest: assets/downloads/text/lawbench/3-3.json
    url: https://raw.githubusercontent.com/open-compass/LawBench/e30981bb3ff54c41571f222e0b23e92d27375388/data/zero_shot/3-3.json
    checksum: "15f59908dda431082154e23e7e4f571d"
    extra: true
  - dest: assets/downloads/text/reviews/ChnSentiCorp_htl_all.csv
    url: https://raw.githubusercontent.com/SophonPlus/ChineseNlpCorpus/a0b781d72158bde242c0626c9e354d2b328865ff/datasets/ChnSentiCorp_htl_all/ChnSentiCorp_htl_all.csv
    checksum: "8824a3e3f27de0831389fde01df425da"
    extra: true
  - dest: assets/downloads/text/vcsum/short_dev.txt
    url: https://raw.githubusercontent.com/hahahawu/VCSum/8e51d72e4e6f3af4074fd5b260b6f6d2e75e86c7/vcsum_data/short_dev.txt
    checksum: "ee7e006ea29018f14d40fc7afc5fc165"
    extra: true
  - dest: assets/downloads/text/vcsum/short_test.txt
    url: https://raw.githubusercontent.com/hahahawu/VCSum/8e51d72e4e6f3af4074fd5b260b6f6d2e75e86c7/vcsum_data/short_test.txt
    checksum: "15715a921281fc0757278483589648ef"
    extra: true
