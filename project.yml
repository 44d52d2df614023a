title: ncner_spacy
vars:
  corpus: sample
  listed_assets:
    swne: https://raw.githubusercontent.com/emorynlp/swne/94f0e26268a8669ca79e41d8787ffa6392778486/dat/swne
    earnings21: https://raw.githubusercontent.com/revdotcom/speech-datasets/2f1a8f00bc2bd72e57a459c7ac8dae4041e3e078/earnings21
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
