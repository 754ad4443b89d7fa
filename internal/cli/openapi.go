package cli

import (
	"fmt"

	"github.com/onefold/onefold/internal/api"
)

type openAPICommand struct{}

func (openAPICommand) Run(console console) error {
	document, err := api.Document()
	if err == nil {
		_, err = fmt.Fprintf(console.out, "%s\n", document)
	}
	return err
}
