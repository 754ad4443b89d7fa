package demo

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/onefold/onefold/internal/export"
	"github.com/onefold/onefold/internal/ledger"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/rules/link"
	"github.com/onefold/onefold/internal/rules/match"
)

// A person is made up from their number.
type person struct{ name, email, phone, birth string }

func personAt(n int) person {
	surnames, givenNames := strings.Fields("김 이 박 최 정 강 조 윤 장 임"), strings.Fields("하늘 서준 지우 민서 도윤 수아 예준 하린 시우 지민 유나 현우 다은")
	mailboxes := strings.Fields("sky june willow maple river cedar comet pebble harbor meadow")
	return person{
		name:  surnames[n%len(surnames)] + givenNames[(n+1)%len(givenNames)],
		email: fmt.Sprintf("%s%d@example.com", mailboxes[n%len(mailboxes)], n),
		phone: fmt.Sprintf("010-5555-%04d", n),
		birth: time.Date(1968, time.January, n*7919%12_000, 0, 0, 0, 0, time.UTC).Format(time.DateOnly),
	}
}

// migrate imports a system with every usual outcome. Its sample is checked and it is released, or it
// stays staged with half of the sample checked.
func (p *past) migrate(system link.System, first, people int, release bool) {
	legacy := export.Lines{}.Append("id", "email", "phone", "name", "birth_date", "status")
	current := export.Lines{}.Append("id", "email", "email_verified", "phone", "phone_verified", "name", "birth_date")
	orders := export.Lines{}.Append("order_id", "account_id", "ordered_at", "status", "total", "currency")
	for n := first; n < first+people; n++ {
		then, now, status := personAt(n), personAt(n), "active"
		legacyID, accountID := fmt.Sprint(string(system[:1]), 40_000+n), fmt.Sprint("u_", n)
		switch kind := n % 40; {
		case kind == 1:
			now.name = string([]rune(then.name)[:2]) + "솔" // a sibling
		case kind == 2:
			now.birth = "195" + then.birth[3:] // a slip, or a parent
		case kind == 3:
			current = current.Append(accountID+"b", "", "false", now.phone, "true", now.name, "")
			now.phone = ""
		case kind == 4:
			status = "withdrawn"
		case kind > 4 && kind < 11:
			now = personAt(n + 1000)
		case kind > 10 && kind < 19:
			now.email = "new." + now.email
		case kind > 18 && kind < 22:
			then.name = ""
		}
		legacy = legacy.Append(legacyID, then.email, then.phone, then.name, then.birth, status)
		current = current.Append(accountID, now.email, "true", now.phone, "true", now.name, now.birth)
		orders = orders.Append(fmt.Sprint("OLD-", 70_000+n), legacyID, p.now().AddDate(-1, 0, -n%300).Format(time.DateOnly), "paid", fmt.Sprint(9000+n%50*1000), "KRW")
	}
	report, err := (&Shop{App: p.App}).importLines(p.ctx, p.folder, linking.Import{System: system}, legacy, current, orders)
	if p.check(err); err == nil {
		p.checkSample(report.Batch.ID, release)
	}
}

func (p *past) checkSample(batch link.BatchID, release bool) {
	const perRule, left = 12, 9
	p.must(p.Links.DrawSample(p.ctx, caller, batch, perRule))
	sample, err := p.Links.Sample(p.ctx, nightShift, batch, link.Pending, ledger.PageAt{Limit: 100})
	p.check(err)
	for i, l := range sample.Items {
		if release || i >= left {
			p.check(p.Links.Judge(p.ctx, nightShift, link.SampleID{Batch: batch, Person: l.ID}, link.Right, ""))
		}
	}
	if release {
		p.must(p.Links.ReleaseBatch(p.ctx, caller, batch, linking.Release{}))
		return
	}
	open, err := p.Links.Reviews(p.ctx, nightShift, "", ledger.PageAt{Limit: 100})
	p.check(err)
	if at := slices.IndexFunc(open.Items, func(r linking.Review) bool { return r.Reason == link.ReasonOf(match.NameDiffers) }); at >= 0 {
		p.check(p.Links.Ask(p.ctx, backend, open.Items[at].ID))
	}
}
