package hosted

import (
	"net/http"

	"github.com/onefold/onefold/internal/merging"
	"github.com/onefold/onefold/internal/proving"
	"github.com/onefold/onefold/internal/rules/merge"
	"github.com/onefold/onefold/internal/web"
)

type outcomePage struct {
	merging.Merge
	*proving.Receipt
	Home, Return string
	Done         int
	Moved        []merging.Step
}

// shown is the steps whose items mean something to a customer.
var shown = map[merge.Asset]bool{merge.Orders: true, merge.Entitlements: true, merge.Coupons: true, merge.Links: true}

func (p pages) showOutcome(j journey, m merging.Merge) error {
	receipt, err := p.Proofs.Receipt(j.Context(), j.caller, j.Merge)
	if err != nil {
		return err
	}
	end := ending{Tone: "info", Return: p.way(j.Return)}
	switch {
	case m.State == merge.Cancelled:
		end.Message = "cancelled"
	case receipt == nil:
		end.Message = "used"
	case receipt.Undone:
		end.Message, end.Reference = "undone", string(m.ID)
	}
	if end.Message != "" {
		return web.Render(j.Visit, http.StatusOK, "ending", end)
	}
	page := outcomePage{Merge: m, Receipt: receipt, Home: j.home(), Return: end.Return}
	for _, step := range m.Steps {
		if step.State == merge.StepDone || step.State == merge.StepSkipped {
			page.Done++
		}
		if shown[merge.Asset(step.Name)] && step.Items > 0 {
			page.Moved = append(page.Moved, step)
		}
	}
	if m.State == merge.Reserved || m.State == merge.Transferring || m.State == merge.Stalled {
		return web.Render(j.Visit, http.StatusOK, "progress", page)
	}
	return web.Render(j.Visit, http.StatusOK, "receipt", page)
}

func (p pages) goOnToLogins(j journey) error {
	receipt, err := p.Proofs.Receipt(j.Context(), j.caller, j.Merge)
	if err != nil {
		return err
	}
	if receipt == nil || receipt.Customer == nil {
		return j.Redirect(j.home())
	}
	receipt.Customer.Return = j.Return
	return admit(j.Visit, *receipt.Customer, proving.LoginsPage)
}
