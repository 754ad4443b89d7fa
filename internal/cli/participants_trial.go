package cli

import (
	"context"
	"fmt"

	"github.com/onefold/onefold/internal/participant/service"
	"github.com/onefold/onefold/internal/problem"
	"github.com/onefold/onefold/internal/rules/id"
)

type testParticipantCommand struct {
	endpointFlags
	Source id.Account `arg:"" help:"A test account that has items in the service. They are moved and put back."`
	Target id.Account `arg:"" help:"Another test account."`
}

func (c *testParticipantCommand) Run(ctx context.Context, console console) error {
	endpoint, err := c.endpoint()
	switch {
	case err != nil:
		return err
	case c.Secret == "":
		return problem.Invalid("--secret is missing: give the one that the service checks")
	case c.Source == c.Target:
		return problem.Invalid("the source is the target: name two accounts")
	}
	failed := 0
	for finding := range service.Try(ctx, endpoint, c.Source, c.Target, serviceTimeout) {
		if finding.Err == nil {
			fmt.Fprintf(console.out, "ok    %s\n", finding.Check)
			continue
		}
		failed++
		fmt.Fprintf(console.out, "FAIL  %s\n      %v\n", finding.Check, finding.Err)
	}
	if failed > 0 {
		return fmt.Errorf("the service failed %d of the checks: docs/participants.md has the protocol", failed)
	}
	return nil
}
