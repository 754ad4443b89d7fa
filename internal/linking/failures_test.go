package linking_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/onefold/onefold/internal/apitest"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/store"
)

// These are the ways in which other products have shown a stranger's orders, met at a first login.
func TestFirstLoginsThatMustNotLink(t *testing.T) {
	each(t, func(w world) {
		legacy := "L1,victim@x.example,Vera Tim;L2,mike@x.example,Mike Day;L3,,Dora Mant,,010-2000-0003,,dormant;" +
			"L4,null,Nul Blank,,null;L5,,Zero Lost,,1020000005;L6,,Kay Kao,,,kakao:1;L7,guess@x.example,Gus Right;"
		var guests strings.Builder
		for i := range 10 {
			fmt.Fprintf(&guests, "G%d,guest@x.example,Gail Number%c;", i, 'a'+i)
		}
		w.release(files{legacy: legacy + guests.String(), orders: "O1,L1;O8,C8;O9,"})
		phone := func(number, name string) JSON { return JSON{"phone": number, "phone_verified": true, "name": name} }

		w.put("C1", JSON{"email": "victim@x.example", "name": "Vera Tim"})
		w.put("C2", verified("mi\u212Ae@x.example", "Mike Day")) // a Kelvin sign
		w.put("C3", phone("010-2000-0003", "Dora Mant"))
		w.put("C4", verified("null", "Nul Blank"))
		w.put("C5", phone("+82 10 2000 0005", "Zero Lost"))
		w.put("C6", JSON{"name": "Kay Kao"})
		w.Apply("C6", "login.added", JSON{"provider": "naver", "subject": "1"})
		w.put("C6", JSON{})
		w.put("C7", verified("guess@x.example", "Gus Wrong"))
		w.put("C7", JSON{"name": ""})
		w.put("C7", JSON{"name": "Gus Right"})
		w.put("C8", verified("guest@x.example", "Gail Numbera"))
		w.expect("L1 unmatched only_unverified", "L2 unmatched", "L3 review dormant_phone", "L4 unmatched", "L5 linked C5",
			"L6 unmatched", "L7 review name_changed", "G0 unmatched")
		w.sees("C1", "")
		w.sees("C8", "")
		for _, order := range []string{"O8", "O9"} {
			found := apitest.Get[linking.LegacyOrder](w.Client, "/v1/legacy/shop/orders/"+order)
			equal(w, "whose "+order+" is", string(found.LinkKey)+string(found.LegacyID), "")
		}

		w.put("C1", JSON{"email_verified": true})
		w.Apply("C6", "login.added", JSON{"provider": "kakao", "subject": "1"})
		w.put("C6", JSON{})
		w.expect("L1 linked C1", "L6 linked C6")
		w.sees("C1", "O1")
	})
}

func TestADatabaseCopyShowsNothingPersonal(t *testing.T) {
	each(t, func(w world) {
		w.stage(files{
			"LEGACY1,secret@x.example,Secreta Nomen,1987-06-05,010-7654-3210,kakao:SUBJECT;LEGACY2,other@x.example,Secreta Alia",
			"C1,secret@x.example,Secreta Nomen,1987-06-05;C2,other@x.example,Nomen Tertium", "ORDER1,LEGACY1,2024-03-04,DELIVERED,987654,KRW,GADGET",
		})
		w.Call(http.MethodPost, "/v1/batches/1/sample", nil).Expect(http.StatusOK)
		w.Call(http.MethodPost, "/v1/batches/1/release", JSON{"override": true, "reason": "Secreta asked"}).Expect(http.StatusOK)
		w.put("C3", JSON{"phone": "010-7654-3210", "name": "Secreta Nova", "person_key": "PERSONKEY"})
		w.Call(http.MethodPost, linkPath(w.legacy("LEGACY1").LinkKey)+"/orders/ORDER1/notes", JSON{"id": "ORDER1-r", "kind": "return", "text": "GADGET broke"}).Expect(http.StatusCreated)
		w.Call(http.MethodPost, "/v1/legacy/search", JSON{"query": "secret@x.example"}).Expect(http.StatusOK)
		w.decide("LEGACY2", "C2").Expect(http.StatusOK)
		w.sees("C1", "ORDER1")

		var dump strings.Builder
		equal(w, "dumping", w.Ledger.DB.Read(w.T.Context(), func(tx *store.Tx) error {
			var value string
			for table, columns := range map[string]string{
				"identifiers": "tag || holder", "legacy_accounts": "hash || person || reason || refused", "links": "legacy || person || secret",
				"reviews": "person || record", "batches": "record", "samples": "person || account", "legacy_orders": "hash || holder",
				"legacy_notes": "order_hash || hash", "link_reads": "link_ref", "audit": "subject", "changes": "change",
			} {
				tx.Select("SELECT "+columns+" FROM "+table, nil, []any{&value}, func() { dump.WriteString(value) })
			}
			var sealed []byte
			for _, from := range []string{
				"sealed FROM profiles", "sealed FROM legacy_accounts", "sealed FROM legacy_orders", "sealed FROM legacy_notes", "sealed FROM catalog", "note FROM audit",
			} {
				tx.Select("SELECT "+from, nil, []any{&sealed}, func() { dump.Write(sealed) })
			}
			return nil
		}), nil)
		key := string(w.legacy("LEGACY1").LinkKey)
		for secret := range strings.FieldsSeq(key[3:15] + " " + key[len(key)-12:] + " LEGACY x.example Secreta Nomen 1987-06 76543210 SUBJECT ORDER1 DELIVERED GADGET PERSONKEY") {
			equal(w, "the copy has "+secret, strings.Contains(dump.String(), secret), false)
		}
	})
}
