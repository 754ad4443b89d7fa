package api

import (
	"context"

	"github.com/onefold/onefold/internal/access"
	"github.com/onefold/onefold/internal/linking"
	"github.com/onefold/onefold/internal/privacy"
	"github.com/onefold/onefold/internal/rules/id"
)

func (s *server) privacyRoutes() {
	const account, legacy = " /v1/accounts/{id}", " /v1/legacy/{system}/accounts/{legacy_id}"
	handle(s, route{"POST" + account + "/erase", "eraseAccount", "Erase the personal data of a merged account and its legacy accounts", access.ErasePeople, 0},
		func(ctx context.Context, caller access.Caller, in *with[id.Account, privacy.ErasureRequest]) (privacy.Erasure, error) {
			return s.Privacy.Erase(ctx, caller, in.ID, in.Body)
		})
	handle(s, route{"GET" + account + "/export", "exportPerson", "Read all the data of a merged account, on record", access.ExportPeople, 0},
		func(ctx context.Context, caller access.Caller, in *Named[id.Account]) (privacy.Person, error) {
			return s.Privacy.Export(ctx, caller, in.ID, privacy.MaxServedItems)
		})

	type eraseRequest struct {
		AtLegacyAccount
		Body privacy.ErasureRequest
	}
	handle(s, route{"POST" + legacy + "/erase", "eraseLegacyAccount", "Erase a legacy account, with those merged with it", access.ErasePeople, 0},
		func(ctx context.Context, caller access.Caller, in *eraseRequest) (privacy.Erasure, error) {
			return s.Privacy.EraseLegacy(ctx, caller, linking.LegacyName{System: in.System, LegacyID: in.LegacyID}, in.Body)
		})
	handle(s, route{"GET" + legacy + "/export", "exportLegacyPerson", "Read all the data of a legacy account, on record", access.ExportPeople, 0},
		func(ctx context.Context, caller access.Caller, in *AtLegacyAccount) (List[linking.LegacyData], error) {
			data, err := s.Privacy.ExportLegacy(ctx, caller, linking.LegacyName{System: in.System, LegacyID: in.LegacyID})
			return List[linking.LegacyData]{Items: data}, err
		})
}
