package openid

import (
	"crypto/ecdsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/go-jose/go-jose/v4"
	"github.com/go-jose/go-jose/v4/jwt"
)

// apple's endpoints are fixed. Its discovery document has been seen to redirect, and to name another
// issuer than its tokens do.
var apple = oidc.ProviderConfig{
	IssuerURL:  "https://appleid.apple.com",
	AuthURL:    "https://appleid.apple.com/auth/authorize",
	TokenURL:   "https://appleid.apple.com/auth/token",
	JWKSURL:    "https://appleid.apple.com/auth/keys",
	Algorithms: []string{oidc.RS256},
}

// An AppleKey signs client secrets, which Apple lets live for six months at most.
type AppleKey struct {
	team   string
	signer jose.Signer
}

// NewAppleKey reads the .p8 file that Apple issued to a team.
func NewAppleKey(team, keyID string, p8 []byte) (*AppleKey, error) {
	block, _ := pem.Decode(p8)
	if block == nil {
		return nil, errors.New("it is not PEM")
	}
	parsed, err := x509.ParsePKCS8PrivateKey(block.Bytes)
	key, isEllipticCurve := parsed.(*ecdsa.PrivateKey)
	if err != nil || !isEllipticCurve {
		return nil, errors.New("it is not a P-256 private key")
	}
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: jose.JSONWebKey{Key: key, KeyID: keyID}}, nil)
	return &AppleKey{team, signer}, err
}

func (k *AppleKey) secret(clientID, issuer string) (string, error) {
	now := time.Now()
	return jwt.Signed(k.signer).Claims(jwt.Claims{
		Issuer: k.team, Subject: clientID, Audience: jwt.Audience{issuer},
		IssuedAt: jwt.NewNumericDate(now), Expiry: jwt.NewNumericDate(now.Add(10 * time.Minute)),
	}).Serialize()
}
