package cli

import (
	"strings"

	"github.com/alecthomas/kong"
)

// examples are shown in the help of the command that they run, and of each command above it. A test
// parses them all.
var examples = []string{
	"demo",
	"match legacy.csv current.csv --out decisions.csv",
	"match old.xlsx new.ndjson.gz --map legacy:id=MemberNo --region US --out decisions.csv",
	"import legacy.csv current.csv --system oldshop --orders orders.csv",
	"batches list",
	"batches show 1 --json",
	"batches sample 1",
	"batches judge 1 right LINK_ID",
	"batches release 1",
	"batches revert 1 --reason 'the export was faulty'",
	"reviews list --system oldshop",
	"reviews show CASE_ID",
	"privacy erase ACCOUNT --reason 'request 4711'",
	"privacy erase LEGACY_ID --legacy-system oldshop --reason 'request 4712' --keep-until 2032-12-31",
	"privacy export ACCOUNT",
	"keys rotate",
	"backup onefold-monday.db",
	"restore onefold-monday.db --db restored.db",
	"reviews decide CASE_ID --account c17 --reason 'confirmed by phone'",
	"reviews decide CASE_ID --none --reason siblings",
	"links search L1042",
	"links history c17",
	"links add L1042 c17 --system oldshop --reason 'showed a receipt'",
	"links remove LINK_KEY --reason 'not their orders'",
	"links export --system oldshop --out links.csv",
	"accounts show c17",
	"accounts events c17 --limit 20",
	"accounts freeze c17 --reason 'a takeover was reported'",
	"accounts unfreeze c17 --reason 'the owner is back in control'",
	"merges list --state stalled",
	"merges show m42 --json",
	"merges items m42 --limit 0",
	"merges undo m42 --dry-run",
	"merges undo m42 --reason 'two people'",
	"merges undo m42 --victim c17 --reason 'taken over'",
	"merges resume m42",
	"merges abandon m42 --reason 'that service is gone'",
	"merges reconcile m42 --resolution goodwill --reason 'our mistake'",
	"holds list --parked",
	"holds retry e981 --reason 'the fault is mended'",
	"holds reroute e981 c17 --reason 'sent with a mistyped ID'",
	"audit list --subject m42",
	"audit list --actor backend --since 7d --limit 0 --json",
	"serve --listen 127.0.0.1:8080",
	"serve --db postgres://onefold@db.internal/onefold --key-file /etc/onefold/onefold.key",
	"worker --metrics-listen 127.0.0.1:9090",
	"worker --drain",
	"load holdings.csv",
	"keys create --role service --name backend",
	"keys list",
	"keys expire backend 7d",
	"keys revoke backend",
	"verify",
	"tables scan shop.db --accounts users --out policy.yaml",
	"tables check shop.db --policy policy.yaml",
	"tables try shop.db 17 42 --policy policy.yaml",
	"participants add shop --dsn shop.db --policy policy.yaml",
	"participants add wishlist --url https://wishlist.internal/onefold",
	"webhooks add crm --url https://crm.internal/hooks/onefold",
	"payments add stripe --secret whsec_... --rate USD=1",
	"backup copy.db",
	"restore copy.db --db restored.db",
	"keys rotate",
	"privacy export c17",
	"privacy erase c17 --reason 'request 4711'",
	"openapi",
	"completion bash",
	"version --json",
}

// addExamples puts the examples into the help of every command.
func addExamples(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(visited kong.Visitable, next kong.Next) error {
		if command, ok := visited.(*kong.Node); ok && command.Type == kong.CommandNode {
			var text strings.Builder
			for _, example := range examples {
				if strings.HasPrefix(example+" ", command.Path()+" ") {
					text.WriteString("\n\tonefold " + example)
				}
			}
			if text.Len() > 0 {
				command.Detail = strings.TrimSpace(command.Detail + "\n\nExamples:\n" + text.String())
			}
		}
		return next(nil)
	})
}
