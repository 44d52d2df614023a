"""The variants in which toolkits and vendors write one recording."""

import json

import pytest

from ncner_spacy.asr import read_transcripts
from ncner_spacy.asr.transcripts import Choice
from ncner_spacy.errors import InputError, InputWarning

ONE, TWO = "Call Mara.", "The van is late."
WORDS = [("Call", 0, "a"), ("Mara.", 1, "a")] + [(w, 2 + i, "b") for i, w in enumerate(TWO.split())]
TURNS = [(ONE, 0, 2, "a"), (TWO, 2, 6, "b")]
TIMED = [(*turn[:3], None) for turn in TURNS]


def lines(*values):
    return "".join(f"{json.dumps(value)}\n" for value in values)


def aws_items(words, labelled=True):
    for word, start, speaker in words:
        times = {"start_time": f"{start}.0", "end_time": f"{start + 1}.0"}
        label = {"speaker_label": speaker} if labelled else {}
        yield {
            **times,
            **label,
            "type": "pronunciation",
            "alternatives": [{"content": word.strip(".")}],
        }
        if "." in word:
            yield {"type": "punctuation", "alternatives": [{"content": "."}]}


def aws(**results):
    return {"jobName": "j", "results": {"transcripts": [{"transcript": f"{ONE} {TWO}"}], **results}}


def google(text, end, **more):
    return {
        "alternatives": [{"transcript": text}, {"transcript": "no"}],
        "resultEndTime": f"{end}s",
        **more,
    }


def azure(text, start, end, speaker, channel=0):
    ticks = {"offsetInTicks": start * 1e7, "durationInTicks": (end - start) * 1e7}
    best = [{"lexical": text.lower(), "display": text}, {"display": "no"}]
    return {
        "recognitionStatus": "Success",
        "channel": channel,
        "speaker": speaker,
        **ticks,
        "nBest": best,
    }


def deepgram(words):
    timed = [{"word": w.lower(), "start": t, "end": t + 1, "speaker": s} for w, t, s in words]
    return {"alternatives": [{"transcript": " ".join(word[0] for word in words), "words": timed}]}


GOOGLE = [google(ONE, 2), google(f" {TWO}", 6)]
TAGGED = [
    {"word": w, "startTime": f"{t}s", "endTime": f"{t + 1}s", "speakerTag": s} for w, t, s in WORDS
]
SEGMENTS = [{"start": a, "end": b, "text": f" {text}"} for text, a, b, _ in TURNS]
TIER = '"IntervalTier"\n"{3}"\n0\n6\n2\n{1}\n{2}\n"{0}"\n{2}\n7\n""\n'
TEXTGRID = 'File type = "ooTextFile"\nObject class = "TextGrid"\n\n0\n6\n<exists>\n2\n'
TEXTGRID += "".join(TIER.format(*turn) for turn in TURNS[::-1])
TOKENS = [" Call", " Ma", "ra", ".", " The", " van", " is", " late", "."]

OUTPUTS = {
    "aws items": (aws(items=list(aws_items(WORDS))), TURNS),
    "aws older speakers": (
        aws(
            items=list(aws_items(WORDS, labelled=False)),
            speaker_labels={"segments": [{"items": list(aws_items(WORDS))}]},
        ),
        TURNS,
    ),
    "aws audio segments": (
        aws(
            audio_segments=[
                {"transcript": t, "start_time": a, "end_time": b, "speaker_label": s}
                for t, a, b, s in TURNS
            ]
        ),
        TURNS,
    ),
    "google out of order": ({"results": GOOGLE[::-1]}, TIMED),
    "google operation": (
        {
            "done": True,
            "response": {"results": [{"alternatives": [{}], "resultEndTime": "0s"}, *GOOGLE]},
        },
        TIMED,
    ),
    "google batch": (
        {"results": {"gs://b/a.wav": {"inline_result": {"transcript": {"results": GOOGLE}}}}},
        TIMED,
    ),
    "google speakers": ({"results": [*GOOGLE, {"alternatives": [{"words": TAGGED}]}]}, TURNS),
    "google speakers with the text again": (
        {"results": [*GOOGLE, {"alternatives": [{"transcript": f"{ONE} {TWO}", "words": TAGGED}]}]},
        TURNS,
    ),
    "google stream": (
        lines(
            *(
                {"results": [r]}
                for r in [
                    google("Call", 1, stability=0.1),
                    *({**g, "isFinal": True} for g in GOOGLE),
                ]
            )
        ),
        TIMED,
    ),
    "azure batch": (
        {
            "combinedRecognizedPhrases": [{"display": f"{ONE} {TWO}"}],
            "recognizedPhrases": [azure(*turn) for turn in TURNS[::-1]],
        },
        TURNS,
    ),
    "azure fast": (
        {
            "combinedPhrases": [{"text": f"{ONE} {TWO}"}],
            "phrases": [
                {
                    "text": t,
                    "offsetMilliseconds": a * 1000,
                    "durationMilliseconds": (b - a) * 1000,
                    "speaker": s,
                }
                for t, a, b, s in TURNS
            ],
        },
        TURNS,
    ),
    "azure short": (
        lines(
            *(
                {
                    "RecognitionStatus": "Success",
                    "DisplayText": t,
                    "Offset": a * 10**7,
                    "Duration": (b - a) * 10**7,
                }
                for t, a, b, _ in TURNS
            ),
            {"RecognitionStatus": "NoMatch"},
        ),
        TIMED,
    ),
    "deepgram": ({"results": {"channels": [deepgram(WORDS)]}}, TURNS),
    "deepgram stream": (
        lines(
            *(
                {"channel": deepgram(w), "is_final": final}
                for w, final in [(WORDS[:1], False), (WORDS[:2], True), (WORDS[2:], True)]
            ),
            {"type": "Metadata"},
        ),
        TURNS,
    ),
    "whisper out of order": ({"text": ONE + TWO, "segments": SEGMENTS[::-1]}, TIMED),
    "whisper printed whole": (repr({"text": ONE + TWO, "segments": SEGMENTS}), TIMED),
    "whisperx": (
        {"segments": [s | {"speaker": t[3]} for s, t in zip(SEGMENTS, TURNS, strict=True)]},
        TURNS,
    ),
    "faster-whisper list": ([s | {"id": i} for i, s in enumerate(SEGMENTS)][::-1], TIMED),
    "faster-whisper lines": (lines(*SEGMENTS), TIMED),
    "faster-whisper printed segments": (
        "Detected language 'en' with probability 0.99\n"
        + "".join(
            f"Segment(id=1, seek=0, start=np.float64({a}), end={b}, text=' {t}', words=None)\n"
            for t, a, b, _ in TURNS
        ),
        TIMED,
    ),
    "transformers printed": (
        repr(
            {
                "text": f" {ONE} {TWO}",
                "chunks": [{"timestamp": (a, b), "text": f" {t}"} for t, a, b, _ in TURNS],
            }
        ),
        TIMED,
    ),
    "whisper verbose": (
        "/x/whisper/transcribe.py:126: UserWarning: FP16 is not supported on CPU\n"
        '  warnings.warn("FP16 is not supported on CPU")\nDetected language: English\n'
        f"[00:00.000 --> 00:02.000]  {ONE}\n[00:02.000 --> 00:06.000]  {TWO}\n",
        TIMED,
    ),
    "whisper.cpp with logs": (
        "whisper_model_load: n_vocab = 51864\nsystem_info: n_threads = 4 / 8 | AVX = 1 |\n"
        "main: processing 'a.wav' (176000 samples, 11.0 sec), 4 threads ...\n\n"
        f"[00:00:00.000 --> 00:00:02.000]  (speaker 0) {ONE}\n"
        f"[00:00:02.000 --> 00:00:06.000]  (speaker 1) \x1b[38;5;71m{TWO}\x1b[0m\n"
        "whisper_print_timings:     load time =    87.00 ms\n",
        [(ONE, 0, 2, "speaker 0"), (TWO, 2, 6, "speaker 1")],
    ),
    "whisper.cpp csv": (
        f'start,end,speaker,text\n0,2000,a," {ONE}"\n2000,6000,b," {TWO}"\n',
        TURNS,
    ),
    "a sheet of segments": (f"Speaker;Start;End;Text\nb;0:02;0:06;{TWO}\na;0,0;2,0;{ONE}\n", TURNS),
    "funasr sentences": (
        "funasr version: 1.2.6.\nrtf_avg: 0.021: 100%|███| 1/1 [00:00<00:00]\n"
        + repr(
            [
                {
                    "key": "rand_key_2yW4",
                    "text": f"{ONE} {TWO}",
                    "sentence_info": [
                        {"text": t, "start": a * 1000, "end": b * 1000, "spk": s}
                        for t, a, b, s in TURNS
                    ],
                }
            ]
        ),
        TURNS,
    ),
    "seglst": (
        [
            {
                "session_id": "m",
                "words": t,
                "start_time": f"0:00:0{a}.00",
                "end_time": str(b),
                "speaker": s,
                "ref": "U02",
            }
            for t, a, b, s in TURNS[::-1]
        ],
        TURNS,
    ),
    "lhotse mixed cut": (
        {
            "id": "c",
            "tracks": [
                {
                    "offset": a,
                    "cut": {
                        "supervisions": [{"start": 0, "duration": b - a, "text": t, "speaker": s}]
                    },
                }
                for t, a, b, s in TURNS[::-1]
            ],
        },
        TURNS,
    ),
    "short textgrid": (TEXTGRID, TURNS),
    "vtt voices": (
        f"WEBVTT\n\n00:02.000 --> 00:06.000\n<v b>{TWO}\n\n00:00.000 --> 00:02.000\n<v a>{ONE}\n",
        TURNS,
    ),
    "highlighted words": (
        "".join(
            f"1\n00:00:0{t},000 --> 00:00:0{t + 1},000\n"
            f"{(ONE if s == 'a' else TWO).replace(w, f'<u>{w}</u>')}\n\n"
            for w, t, s in WORDS
        ),
        TIMED,
    ),
    "rev": (
        "token|speaker|ts|endTs\n" + "".join(f"{w}|{s}|{t}|{t + 1}\n" for w, t, s in WORDS),
        TURNS,
    ),
}


def segments(transcript):
    return [(transcript.text[s.start : s.end], *s[2:5]) for s in transcript.segments]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", OUTPUTS)
def test_words_times_and_speakers(write, name):
    content, expected = OUTPUTS[name]
    [transcript] = read_transcripts(write("out.txt", content))
    assert segments(transcript) == expected
    assert transcript.text.split() == f"{ONE} {TWO}".split()


@pytest.mark.parametrize(
    "content",
    [
        aws(
            channel_labels={
                "channels": [
                    {"channel_label": f"ch_{i}", "items": list(aws_items(w))}
                    for i, w in enumerate([WORDS[:2], WORDS[2:]])
                ]
            }
        ),
        {"results": [google(ONE, 2, channelTag=1), google(TWO, 6, channelTag=2)]},
        {"recognizedPhrases": [azure(*turn, channel) for channel, turn in enumerate(TURNS)]},
        {"results": {"channels": [deepgram(WORDS[:2]), deepgram(WORDS[2:])]}},
    ],
)
def test_a_vendors_channels_pair_with_channels_or_with_one_text(write, ncner, content):
    heard = write("out.json", content)
    for reference in (
        write("r.stm", f"c A a 0 2 {ONE}\nc B b 2 6 {TWO}\n"),
        write("r.txt", f"{ONE} {TWO}"),
    ):
        [system] = json.loads(ncner("asr", reference, heard, "-m", "blank:en", "--json").out)[
            "systems"
        ]
        assert (system["edits"], system["reference_units"]) == (0, 6)


def test_the_full_text_counts_where_the_words_do_not_spell_it(write):
    [transcript] = read_transcripts(write("a.json", aws(items=list(aws_items(WORDS[:1])))))
    assert transcript.text == f"{ONE} {TWO}"


@pytest.mark.parametrize(
    "content",
    [
        {
            "transcription": [
                {"text": t, "offsets": {"from": i, "to": i + 1}} for i, t in enumerate(TOKENS)
            ]
        },
        "".join(f"[00:00:0{i}.000 --> 00:00:0{i}.500]  {t}\n" for i, t in enumerate(TOKENS)),
        {"text": "".join(TOKENS), "chunks": [{"text": t, "timestamp": [0, None]} for t in TOKENS]},
    ],
)
def test_tokens_make_whole_words(write, content):
    assert read_transcripts(write("out.txt", content))[0].text == f"{ONE} {TWO}"


def test_whispers_tsv_quotes_nothing(write):
    table = 'start\tend\ttext\n0\t9\t"Go on\n9\t20\tnow," he said\n20\t30\t\n'
    assert read_transcripts(write("a.tsv", table))[0].text == '"Go on\nnow," he said'


def test_printed_recordings_are_not_shuffled_together(write):
    printed = "[00:00.000 --> 00:02.000]  a b\n[00:02.000 --> 00:03.000]  c\n"
    named = "".join(f"main: processing 'in/{name}.wav' (1 samples)\n{printed}" for name in "xy")
    assert [(t.id, t.text) for t in read_transcripts(write("log", named))] == [
        (name, "a b\nc") for name in "xy"
    ]
    with pytest.raises(InputError, match="line 3: a second recording starts here"):
        read_transcripts(write("log", printed * 2))


def subtitles(*cues):
    return "".join(
        f"{n}\n00:{a:06.3f} --> 00:{b:06.3f}\n{text}\n\n" for n, (a, b, text) in enumerate(cues)
    )


@pytest.mark.parametrize(
    "cues, text",
    [
        ([(0, 2, "a b"), (2, 2.01, "a b"), (2.01, 4, "a b\nc d"), (4, 4.01, "c d")], "a b\nc d"),
        ([(0, 2, "a b"), (2, 4, "a b\nc d"), (4, 6, "c d\ne f")], "a b\nc d\ne f"),
        ([(0, 2, "no"), (2, 2.01, "no"), (2.01, 4, "no\nno"), (4, 4.01, "no")], "no\nno"),
        ([(0, 2, "thank you"), (2, 4, "thank you"), (4, 6, "thank you")], "thank you\n" * 3),
    ],
)
def test_rolling_lines_count_once_and_repeated_speech_each_time(write, cues, text):
    assert read_transcripts(write("a.srt", subtitles(*cues)))[0].text == text.strip()


def test_nists_alternatives_and_optional_words(write):
    stm = "r A s 2 3 { @ / um / uh huh } it's the(2) end\nR a s 0 1 <o> (uh) { ok / okay } go\n"
    [transcript] = read_transcripts(write("r.stm", stm))
    assert transcript.text == "uh ok go\num it's the end"
    assert transcript.choices == (
        Choice(0, 2, ("",)),
        Choice(3, 5, ("okay",)),
        Choice(9, 11, ("", "uh huh")),
    )
    ctm = "r A * * <ALT_BEGIN>\nr A 1 1 bye\nr A 2 1 bye\nr A * * <ALT>\nr A * * @\n"
    ctm += "r A * * <ALT_END>\nr A 0 1 so"
    [transcript] = read_transcripts(write("h.ctm", ctm))
    assert (transcript.text, transcript.choices) == ("so bye bye", (Choice(3, 10, ("",)),))


def test_an_ignored_stretch_is_found_under_another_case_and_channel_name(write):
    references = read_transcripts(write("r.stm", "R A s 1 2 ignore_time_segment_in_scoring\n"))
    ctm = write("h.ctm", "r 1 0.1 0.5 hello\nr 1 1.2 0.3 noise\n")
    assert read_transcripts(ctm, references=references)[0].text == "hello"


def test_espnets_letters_make_words(write):
    assert read_transcripts(write("h.trn", "g o <space> o n\t(s-1)\n"))[0].text == "go on"


def test_tiers_that_are_not_speech_are_named(write):
    path = write("a.TextGrid", TEXTGRID.replace('"b"', '"phones"'))
    with pytest.warns(InputWarning, match="not scored: 'phones'"):
        assert read_transcripts(path)[0].text == ONE
    assert read_transcripts(path, field="phones")[0].text == TWO
    with pytest.raises(InputError, match="cut short"):
        read_transcripts(write("a.TextGrid", TEXTGRID[:-25]))
