"""Short forms, and the words that they stand for.

A short form matches any of its long ones. Two long ones never match each other, so "Dr." is both
"doctor" and "drive", and "doctor" for "drive" stays an error.
"""


def _table(entries: str) -> dict[str, list[str]]:
    """Entries such as `dr: doctor, drive`, with a semicolon or a line break after each."""
    pairs = (entry.split(":") for entry in entries.replace("\n", ";").split(";") if entry.strip())
    return {short.strip(): [word.strip() for word in long.split(",")] for short, long in pairs}


def _with_singulars(units: dict[str, list[str]]) -> dict[str, list[str]]:
    return {
        short: [*long, *(word.replace("s per", " per").removesuffix("s") for word in long)]
        for short, long in units.items()
    }


SHORT_FORMS = _table("""
    mr: mister; mrs: missus, misses; ms: miz, miss; dr: doctor, drive; prof: professor
    st: saint, street; jr: junior; sr: senior; capt: captain; lt: lieutenant; sgt: sergeant
    gov: governor; sen: senator; rev: reverend; mt: mount; ave: avenue; rd: road; blvd: boulevard
    inc: incorporated; corp: corporation; ltd: limited; co: company; dept: department
    vs: versus; etc: et cetera, etcetera; etcetera: et cetera; approx: approximately
    ext: extension; eg: for example; ie: that is; apt: apartment; govt: government
    jan: january; feb: february; aug: august; sept: september; oct: october; nov: november
    mon: monday; tue: tuesday; tues: tuesday; wed: wednesday; thu: thursday; thurs: thursday
    fri: friday; www: 三w, triple w; eur: euros, 欧元; gbp: pounds, 英镑; hkd: 港元, 港币
    dec: december; usd: dollars, us dollars, 美元; rmb: 人民币; percent: per cent
    ok: okay; alright: all right; wifi: wi fi; email: e mail; o'clock: oclock, o clock
    cannot: can not; can't: cannot, can not; won't: will not; shan't: shall not; let's: let us
    gonna: going to; wanna: want to; gotta: got to; kinda: kind of; sorta: sort of
    lemme: let me; gimme: give me; dunno: don't know, do not know; y'all: you all; til: till, until
    ii: two, the second, 二; iii: three, the third, 三; iv: four, the fourth, 四
    vii: seven, the seventh, 七; viii: eight, the eighth, 八
    妳: 你; 牠: 它; 甚么: 什么; 廿: 二十; 卅: 三十
""")

#: These count after a number only. A unit in English is singular or plural.
UNITS = _with_singulars(
    _table("""
    km: kilometers, 公里, 千米; m: meters, minutes, 米; cm: centimeters, 厘米, 公分
    mm: millimeters, 毫米; nm: nanometers, 纳米; mi: miles, 英里; ft: feet, foot, 英尺
    kg: kilograms, kilos, 公斤, 千克; g: grams, gigs, 克, 个g; mg: milligrams, 毫克; t: tons, 吨
    lb: pounds, 磅; lbs: pounds, 磅; oz: ounces, 盎司; l: liters, 升; ml: milliliters, 毫升
    m2: square meters, 平方米, 平米, 平方, 平; km2: square kilometers, 平方公里
    m3: cubic meters, 立方米, 立方; sq ft: square feet, square foot; sq km: square kilometers
    km h: kilometers per hour, kilometers an hour, 公里每小时, 千米每小时
    kph: kilometers per hour, kilometers an hour; mph: miles per hour, miles an hour
    m s: meters per second, 米每秒; h: hours, 小时, 个小时; hr: hours; hrs: hours; yrs: years
    min: minutes, 分钟; mins: minutes; s: seconds, 秒; sec: seconds; ms: milliseconds, 毫秒
    kb: kilobytes, k; mb: megabytes, megs, 兆; gb: gigabytes, gigs, g, 个g; tb: terabytes, t, 个t
    mbps: megabits per second, 兆; hz: hertz, 赫兹; khz: kilohertz, 千赫; mhz: megahertz, 兆赫
    ghz: gigahertz; w: watts, 瓦; kw: kilowatts, 千瓦; kwh: kilowatt hours, 千瓦时, 度
    mw: megawatts, 兆瓦; v: volts, 伏; mah: milliamp hours, 毫安时, 毫安; db: decibels, 分贝
    tbsp: tablespoons; tsp: teaspoons; gal: gallons; yd: yards; rpm: revolutions per minute, 转
    kcal: kilocalories, calories, 千卡, 大卡; fps: frames per second, 帧
    x: times, by, 倍, 乘; bps: basis points; p: pence; in: inches
""")
)

CONTRACTIONS = _table("""
    n't: not; 're: are; 've: have; 'll: will, shall; 'm: am; 'd: would, had, did; 's: is, has
""")

#: What a mark may be called, where it stands against a letter or a digit.
SYMBOLS = {
    ".": ["dot", "point", "点"],
    "-": ["dash", "杠"],
    "~": ["to", "到", "至"],
    "/": ["slash", "per", "a", "an", "斜杠", "每"],
    "_": ["underscore", "下划线"],
    "@": ["at", "艾特"],
    "#": ["number", "hashtag", "号"],
    "&": ["and", "和"],
    "+": ["plus", "加", "正"],
    "=": ["equals", "等于"],
    "×": ["times", "by", "乘", "乘以"],
    "*": ["times", "star", "乘", "乘以"],
    "$": ["dollars", "美元"],
    "€": ["euros", "欧元"],
    "±": ["plus or minus", "plus minus", "正负"],
    "㎡": ["square meters", "square meter", "平方米", "平米", "平方", "平"],
    "÷": ["divided by", "除以"],
}
