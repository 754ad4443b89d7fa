package names

// These tables cover Revised Romanization, McCune-Reischauer and the spellings by English ear that
// passports are full of. No consonant may be dropped or shared between two syllables: Sungeun would
// then be both 성은 and 성근.

var silentH, colouring = either("h"), either("h r") // after a vowel

var initials = [...]spellings{
	either("g k c kh gh"),     // ㄱ
	either("kk gg k g"),       // ㄲ
	either("n"),               // ㄴ
	either("d t dh"),          // ㄷ
	either("tt dd t d"),       // ㄸ
	either("r l rh n"),        // ㄹ
	either("m"),               // ㅁ
	either("b p v bh"),        // ㅂ
	either("pp bb p b"),       // ㅃ
	either("s sh"),            // ㅅ
	either("ss s"),            // ㅆ
	either("-"),               // ㅇ
	either("j ch z jh zh dj"), // ㅈ
	either("jj tch j z"),      // ㅉ
	either("ch tch chh ts"),   // ㅊ
	either("k kh c"),          // ㅋ
	either("t th"),            // ㅌ
	either("p ph f"),          // ㅍ
	either("h"),               // ㅎ
}

// A vowel has further spellings in an open syllable, or in one closed by a final: 성 is Sung, but
// 서 is not Su.
type vowel struct{ anywhere, open, closed spellings }

var vowels = [vowelCount]vowel{
	{either("a aa"), either("ar"), either("ar")},                                         // ㅏ
	{either("ae ai ea e"), either("ay ei ey aee aei"), either("a")},                      // ㅐ
	{either("ya ia"), nil, nil},                                                          // ㅑ
	{either("yae"), either("ye"), nil},                                                   // ㅒ
	{either("eo eou ur er"), either("uh"), either("u o ou eu oe ue eoo")},                // ㅓ
	{either("e"), either("ae ea ei ey ay ai"), nil},                                      // ㅔ
	{either("yeo yeou"), nil, either("yu yo you yeu yoe yue ye yur yau iu ieo iou eyo")}, // ㅕ
	{either("ye"), either("yae yea yei yee yey yai ie"), nil},                            // ㅖ
	{either("o"), either("oe"), either("ou oa")},                                         // ㅗ
	{either("wa oa ua"), nil, either("war")},                                             // ㅘ
	{either("wae"), either("wai we oae"), nil},                                           // ㅙ
	{either("oe oi"), either("oy we wae wei wai oei oae oie"), nil},                      // ㅚ
	{either("yo io"), nil, either("you")},                                                // ㅛ
	{either("u oo ou uu"), either("ue"), either("uo")},                                   // ㅜ
	{either("wo weo"), nil, either("wu uo wou woo woe weu ueo")},                         // ㅝ
	{either("we"), either("wae"), nil},                                                   // ㅞ
	{either("wi wee ui"), either("wie wui we wy"), nil},                                  // ㅟ
	{either("yu yoo you iu yeu"), either("ew yue yuu yew ue"), nil},                      // ㅠ
	{either("eu u"), nil, either("ue eo eou ou eeu")},                                    // ㅡ
	{either("ui eui ee i"), either("ie eu uy euy ue eue uei eei"), nil},                  // ㅢ
	{either("i ee ii"), either("y ie ea"), either("ea ie y")},                            // ㅣ
}

var (
	finalK = either("k g c ck hk gk q")
	finalN = either("n nn hn")
	finalT = either("t d")
	finalL = either("l ll r rl hl")
	finalM = either("m mm hm")
	finalP = either("p b pp bb hp")
	finalS = either("t s")
)

var finals = [finalCount]spellings{
	nil, finalK, finalK, finalK, finalN, finalN, finalN, finalT, // none ㄱ ㄲ ㄳ ㄴ ㄵ ㄶ ㄷ
	finalL, finalK, finalM, finalL, finalL, finalL, finalP, finalL, // ㄹ ㄺ ㄻ ㄼ ㄽ ㄾ ㄿ ㅀ
	finalM, finalP, finalP, finalS, finalS, either("ng hng nng"), // ㅁ ㅂ ㅄ ㅅ ㅆ ㅇ
	finalT, either("t ch"), finalK, finalT, finalP, finalT, // ㅈ ㅊ ㅋ ㅌ ㅍ ㅎ
}

// irregular holds, by syllable number, the spellings that a syllable's parts do not predict.
var irregular = bySyllable(map[rune]string{
	// A silent initial gains a letter.
	'아': "ah", '오': "oh", '이': "yi yee e lee", '인': "yin", '일': "yil", '익': "yik", '임': "yim",
	'우': "woo wu wo", '운': "woon wun", '욱': "wook wuk woog wug wouk", '웅': "woong wung", '울': "wool wul",
	'의': "yee yi", '은': "en eon", '여': "yu yo yea yeu yuh", '완': "woan", '왕': "woang", '열': "yul ryul ryeol", '율': "ryul", '에': "ae",
	// ㄹ and ㄴ fall silent before a y or i.
	'량': "yang", '려': "yeo", '련': "yeon yun youn", '렬': "yeol yul yol youl yeul", '령': "yeong young yung",
	'례': "ye yae rae re", '룡': "yong", '류': "yu yoo you", '륜': "yun yoon youn", '률': "yul yool youl",
	'리': "i yi ee", '린': "in", '림': "im yim", '녕': "yeong young yung", '년': "yeon yun",
	// The h and w change places, as in English.
	'화': "wha", '환': "whan", '황': "whang", '활': "whal", '회': "whe whoi whae", '휘': "whi whee whie", '훈': "whoon whun hwoon hoone",
	// A y that is not heard is left out, or one is added after j and ch.
	'혜': "hae he hea hey hei hai hay", '계': "ge ke geh keh gae kae kay kai kei", '희': "hy he hei hyi",
	'경': "keong keung geong", '병': "beong beung", '명': "meong meung", '정': "jyung chyung", '주': "jew", '준': "june joune joone", '철': "chyul",
	// English words and letters with the same sound.
	'윤': "yune yoone", '균': "kune kyune", '규': "q que qu", '권': "quon", '광': "quang",
	'선': "sean", '원': "one", '필': "phill", '국': "gook", '시': "c", '지': "gee", '빛': "bich vit",
})

func bySyllable(lists map[rune]string) []spellings {
	table := make([]spellings, lastSyllable-firstSyllable+1)
	for syllable, list := range lists {
		table[syllable-firstSyllable] = either(list)
	}
	return table
}
