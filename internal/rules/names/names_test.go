package names

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

func TestCompare(t *testing.T) {
	for want, pairs := range map[Agreement][]string{
		Agree: {
			"Ada Lovelace = LOVELACE, ada", "Mary Ann Lee = Lee Maryann", "Sean O'Brien = sean obrien",
			"Søren Łukasz Đặng = Soren Lukasz Dang", "Jürgen Weiß = JURGEN WEISS", "Işıl Öz = ISIL OZ",
			"Ｊｏｈｎ\u00a0Doe = John Do\u200be", "Иван Петров = ПЕТРОВ ИВАН", "山田 太郎 = 太郎 山田",
			"김민수 = 민수 김", "김민수 = 김 민 수", "김민수 = 민수김", "남궁민 = 민 남궁",
			"김민수 = Minsu Kim", "김민수 = KIM, Min-soo", "민수 김 = Gim Min Su", "김민수 = kimminsoo",
			"이서연 = Seo Yeon Lee", "이서연 = Rhee Suh-youn", "최은희 = Ch'oe Ŭn-hŭi", "박지훈 = Jeehoon Park",
			"남궁선우 = Sunwoo Namkoong", "류현진 = Hyun-jin Yoo", "노아영 = Ahyoung Roh", "허준 = Jun Huh",
			"석봉 = Bong Suk", "뀨쁨 = Kyu Ppeum",
		},
		Doubtful: {
			"김민서 = Minsu Kim", "김민수 = Minseo Kim", "이지현 = Jihun Lee", "이지훈 = Jihyun Lee",
			"박소연 = Sohyun Park", "박서연 = Seohyun Park", "최성근 = Sungeun Choi",
		},
		Differ: {
			"김민수 = 김민서", "김민준 = Minjung Kim", "김민수 = Minji Kim", "최성은 = Sunggeun Choi", "김민 = Minsu Kim",
			"김민수 = Min Kim", "김민수 = Minsu Lee", "김민수 = Sumin Kim", "김민수 = 김수민", "김민수 = Minsu Kim 2",
			"John Smith = Jon Smith", "John Smith = John Smith Jr", "user1 = user2", "カネ = ガネ",
		},
		Unknown: {
			" = Ada", " = ", "--- = ---", "12345 = 12345", "김*수 = 김*수", "??? = ???",
			"a@b.example = a@b.example", "김\uFFFD수 = 김민수", strings.Repeat("a", 600) + " = a",
		},
	} {
		for _, pair := range pairs {
			a, b, _ := strings.Cut(pair, " = ")
			for _, form := range []norm.Form{norm.NFC, norm.NFD} {
				if got := Compare(form.String(a), b); got != want {
					t.Errorf("Compare(%q, %q) = %d, want %d", form.String(a), b, got, want)
				}
			}
		}
	}
}

// first returns the spelling that was listed first, or a start of it that is one too.
func (s spellings) first() (text string) {
	for at := uint8(0); s[at].ends == 0; at++ {
		text += string(rune('a' - 1 + slices.Index(s[at].next[:], at+1)))
	}
	return text
}

func TestEverySyllableAgreesWithItsPartsAndItsDecomposedForm(t *testing.T) {
	for n := range int(lastSyllable - firstSyllable + 1) {
		name := "김" + string(firstSyllable+rune(n))
		latin := initials[n/(vowelCount*finalCount)].first() + vowels[n/finalCount%vowelCount].anywhere.first()
		if n%finalCount > 0 {
			latin += finals[n%finalCount].first()
		}
		if Compare(name, latin+" Kim") != Agree || Compare(name, norm.NFD.String(name)) != Agree {
			t.Fatalf("%s does not agree with %q or with its decomposed form", name, latin)
		}
	}
}

func TestSiblingsWithAnotherInitialNeverAgree(t *testing.T) {
	// One syllable for each group of initials that people spell alike.
	lasts := map[string]string{"근": "geun", "은": "eun", "동": "dong", "민": "min", "빈": "bin", "선": "sun", "진": "jin", "현": "hyun"}
	rapid.Check(t, func(t *rapid.T) {
		first := rapid.SampledFrom([]string{"영 young", "서 suh", "석 seok", "수 su", "민 min", "철 chul", "상 sang", "재 jae"}).Draw(t, "first")
		hangul, latin, _ := strings.Cut(first, " ")
		latin += rapid.SampledFrom([]string{"", "-", " "}).Draw(t, "gap")
		for last, spelling := range lasts {
			for sibling := range lasts {
				if got := Compare("박"+hangul+sibling, latin+spelling+" Park"); got == Agree && sibling != last {
					t.Fatalf("박%s%s agrees with %s%s Park", hangul, sibling, latin, spelling)
				}
			}
		}
	})
}

func FuzzCompare(f *testing.F) {
	f.Add("김민수", "KIM, Min-soo")
	f.Add("Søren Đặng", norm.NFD.String("민수 김"))
	f.Fuzz(func(t *testing.T, a, b string) {
		if Compare(a, b) != Compare(b, a) {
			t.Errorf("Compare(%q, %q) is not symmetric", a, b)
		}
		if Compare(a, a) == Differ {
			t.Errorf("%q differs from itself", a)
		}
	})
}
