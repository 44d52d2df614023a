"""The names that keys and columns go by. In each list, an earlier name is preferred."""

from ...files.column_names import fold_name


def _names(names: str) -> tuple[str, ...]:
    return tuple(map(fold_name, names.split()))


REFERENCE = _names(
    "reference ref reference_text ref_text references reference_transcript ground_truth gt truth "
    "gold target target_text expected 参考 参考文本 参考答案 标注 标注文本 标注结果 人工标注 "
    "人工转写 正确文本 标准文本 标准答案"
)
HYPOTHESIS = _names(
    "hypothesis hyp hypothesis_text hyp_text hypotheses pred_text pred preds prediction "
    "predictions predict predicted predicted_text prediction_text pred_str asr asr_text asr_result "
    "asr_output asr_transcript recognized recognised recognized_text rec_text "
    "识别 识别结果 识别文本 机器转写 转写结果 预测 预测文本 预测结果 asr结果 asr文本"
)
EITHER_SIDE = _names("text transcript transcription sentence txt 文本 内容 转写 转写文本")
#: These often hold something else, so they count only where no name above is there.
LAST_REFERENCE = _names("label words value content 原文")
LAST_HYPOTHESIS = _names("output result words value content 结果")

ID = _names(
    "id utt_id utterance_id utt uid key segment_id audio_id cut_id sample_id file_id wav_id "
    "编号 音频id 音频编号"
)
AUDIO = _names(
    "audio_filepath audio audio_path audio_file audio.path wav wav_path file file_name file_path "
    "path recording_id session_id recording 文件 文件名 音频 音频文件 音频名 音频名称 录音"
)
LAST_ID = _names("name 序号")

START = _names("start start_time begin begin_time start_ms offset 开始 开始时间")
END = _names("end end_time stop end_ms 结束 结束时间")
DURATION = _names("duration")
SPEAKER = _names("speaker speaker_id spk spk_id 说话人 发言人")
CHANNEL = _names("channel 声道")
HOTWORDS = _names("hotwords hotword keywords rare_words biasing_list biasing_words bias_words 热词")

TEXT = (*REFERENCE, *HYPOTHESIS, *EITHER_SIDE, *LAST_REFERENCE, *LAST_HYPOTHESIS)
KNOWN_NAMES = frozenset([*TEXT, *ID, *AUDIO, *LAST_ID, *START, *END, *DURATION, *SPEAKER, *CHANNEL])
