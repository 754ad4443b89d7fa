package api_test

// A seed is a request that would make sense in the fuzzer's world. parameters fills the path, with |
// between them. Words with $ stand for what the world chose at random.
type seed struct{ parameters, query, body string }

const (
	aReason     = `{"reason":"because"}`
	aCorrection = `{"correction_id":"c","expected_version":$VERSION,"reason":"because"`
)

func anEvent(eventType, data string) seed {
	return seed{body: `{"id":"$NEW","type":"` + eventType + `","account_id":"A","occurred_at":"$NOW","data":{` + data + `}}`}
}

// seeds are by operation. One that has none gets each of plainSeeds.
var seeds = map[string][]seed{
	"putAccount": {
		{"N", "", `{"email":"c@x.example","email_verified":true,"name":"Cy Kim","birth_date":"1990-01-31"}`},
		{"A", "", `{"phone":"010-1234-5678","phone_verified":true,"person_key":"k"}`},
	},
	"checkSession":    {{"A", "issued_at=$NOW", ""}},
	"listEntries":     {{"A", "wallet=points&limit=1&cursor=$CURSOR", ""}},
	"freezeAccount":   {{"N", "", aReason}},
	"unfreezeAccount": {{"N", "", aReason}},
	"listAudit":       {{"", "order=newest&actor=admin key&action=merge.undo&subject=open&since=2027-01-01T00:00:00Z&until=$NOW&cursor=MS4x", ""}},

	"sendEvent": {
		anEvent("order.paid", `"order_id":"$NEW","amount":900,"currency":"KRW","products":["p"],"points":90,"points_expire_at":"2028-01-01T00:00:00Z"`),
		anEvent("order.refunded", `"order_id":"o","refunded_total":300`),
		anEvent("order.disputed", `"order_id":"o","dispute_id":"d"`),
		anEvent("order.dispute_won", `"order_id":"o","dispute_id":"d"`),
		anEvent("order.dispute_lost", `"order_id":"x","dispute_id":"d"`),
		anEvent("order.cancelled", `"order_id":"x"`),
		anEvent("entitlement.granted", `"order_id":"o","product":"q"`),
		anEvent("points.granted", `"amount":1000000000000000,"wallet":"w","expires_at":"9999-12-31T23:59:59Z"`),
		anEvent("points.spent", `"amount":5,"order_id":"o"`),
		anEvent("coupon.granted", `"code":"c","expires_at":null`),
		anEvent("coupon.redeemed", `"code":"c","order_id":"o"`),
		anEvent("sanction.imposed", `"sanction_id":"s","kind":"ban","until":"$NOW","reason":"r"`),
		anEvent("sanction.lifted", `"sanction_id":"s"`),
		anEvent("login.added", `"provider":"p","subject":"s"`),
		anEvent("login.removed", `"provider":"p","subject":"t"`),
	},
	"sendEvents":  {{body: `{"events":[` + anEvent("points.granted", `"amount":7`).body + `,{"generation":1},[]]}`}},
	"getEvent":    {{parameters: "held"}},
	"retryFact":   {{"held", "", aReason}},
	"rerouteFact": {{"held", "", `{"account_id":"A","reason":"because"}`}},
	"mapCustomer": {{"stripe|cus_1", "", `{"account_id":"A"}`}},
	"assignOrder": {{"toss|1", "", `{"account_id":"A"}`}},

	"proposeMerge":   {{body: `{"id":"$NEW","source":"B","target":"N"}`}},
	"proveAccount":   {{"proven", "", `{"account_id":"C","method":"attested","authenticated_at":"$NOW","login":{"provider":"p","subject":"s"}}`}},
	"choose":         {{"proven", "", `{"representative":"C","logins":{"p":"both"},"leave_behind":["points","links"]}`}},
	"previewMerge":   {{parameters: "proven"}},
	"confirmMerge":   {{"proven", "", `{"preview_token":"$TOKEN"}`}},
	"listMerges":     {{"", "state=completed&cursor=OSBt", ""}},
	"previewUndo":    {{"done", "victim=A", ""}},
	"undoMerge":      {{"done", "", aCorrection + `,"victim":"A"}`}, {"proven", "", aCorrection + "}"}},
	"reconcileMerge": {{"open", "", aCorrection + `,"resolution":"goodwill","orders":{}}`}},
	"abandonStep":    {{"open", "", aCorrection + "}"}},

	"inviteToMerge": {{"proven", "", `{"language":"ko","return_url":"https://shop.example/back","send":true}`}, {"proven", "", "{}"}},
	"getProofs":     {{parameters: "proven"}},
	"sendCode":      {{"asked", "", `{"account_id":"G","channel":"email","client_ip":"192.0.2.1","language":"en","session":"s"}`}},
	"checkCode":     {{"asked", "", `{"account_id":"G","code":"123456","client_ip":"2001:db8::1","session":"s"}`}},
	"vouch":         {{"asked", "", `{"account_id":"N","evidence":"showed a passport"}`}},
	"handOver":      {{"C", "", `{"page":"claim","system":"old","return_url":"https://shop.example/back"}`}},
	"sendClaimCode": {{"C", "", `{"system":"old","legacy_account":"L3","session":"s"}`}},
	"claim": {
		{"C", "", `{"system":"old","legacy_account":"c@x.example","password":"p"}`},
		{"C", "", `{"system":"old","legacy_account":"L3","code":"123456","session":"s"}`},
		{"C", "", `{"system":"old","login":{"provider":"p","subject":"s"}}`},
	},

	"eraseAccount":       {{"G", "", `{"reason":"asked","keep_until":"2033-01-01T00:00:00Z"}`}},
	"eraseLegacyAccount": {{"old|L4", "", aReason}},
	"exportLegacyPerson": {{parameters: "old|L1"}},

	"exportLegacyAccounts": {{"old", "limit=2", ""}},
	"getLegacyAccount":     {{parameters: "old|L1"}},
	"getLegacyOrder":       {{parameters: "old|X1"}},
	"searchLegacy":         {{body: `{"query":"a@x.example"}`}},
	"linkByHand":           {{"old|L4", "", `{"account_id":"C","reason":"because"}`}},
	"listLinkHistory":      {{parameters: "$LINK"}},
	"addNote":              {{"$LINK|X1", "", `{"id":"n","kind":"return","text":"t"}`}},
	"unlink":               {{"$LINK", "", aReason}},
	"takeReview":           {{query: "system=old"}},
	"getReview":            {{parameters: "$CASE"}},
	"askForReview":         {{parameters: "$CASE"}},
	"decideReview":         {{"$CASE", "", `{"account_id":"B","reason":"because"}`}},
	"drawSample":           {{"1", "", `{"size":3}`}},
	"listSample":           {{"1", "verdict=pending", ""}},
	"judgeSample":          {{"1|$CASE", "", `{"verdict":"wrong","note":"n"}`}},
	"releaseBatch":         {{"1", "", `{"override":true,"lift":["email_name"],"reason":"because"}`}},
	"revertBatch":          {{"1", "", aReason}},
}

var plainSeeds = []seed{{"A", "", ""}, {"done", "", aReason}, {"1", "limit=1&cursor=$CURSOR", ""}}

// oddSeeds go to every route.
var oddSeeds = []seed{{"\x00|\x00", "", "null"}, {"\xff|\xff", "cursor=AA", `{"reason":"\u0000"}`}}
