package vault

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/tink-crypto/tink-go/v2/aead"
	"github.com/tink-crypto/tink-go/v2/insecurecleartextkeyset"
	"github.com/tink-crypto/tink-go/v2/keyset"
	"github.com/tink-crypto/tink-go/v2/prf"
	tinkpb "github.com/tink-crypto/tink-go/v2/proto/tink_go_proto"
)

type keyFile struct {
	Encryption jsontext.Value `json:"encryption"`
	Hashing    jsontext.Value `json:"hashing"`
}

// Load reads the key file at path.
func Load(path string) (*Vault, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	vault, err := parse(content)
	if err != nil {
		// The cause could quote key material.
		return nil, fmt.Errorf("%s is not a onefold key file: restore it from its backup", path)
	}
	return vault, nil
}

func parse(content []byte) (*Vault, error) {
	var file keyFile
	if err := json.Unmarshal(content, &file); err != nil {
		return nil, err
	}
	encryption, encryptionErr := insecurecleartextkeyset.Read(keyset.NewJSONReader(bytes.NewReader(file.Encryption)))
	hashing, hashingErr := insecurecleartextkeyset.Read(keyset.NewJSONReader(bytes.NewReader(file.Hashing)))
	if err := errors.Join(encryptionErr, hashingErr); err != nil {
		return nil, err
	}
	cipher, cipherErr := aead.New(encryption)
	hasher, hasherErr := prf.NewPRFSet(hashing)
	return &Vault{cipher: cipher, hasher: hasher}, errors.Join(cipherErr, hasherErr)
}

// Create writes new keys to path, readable by its owner alone, unless a file is there already.
// Of several processes that race, one wins, and none ever sees half a file.
func Create(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	encryption, encryptionErr := newKeyset(aead.AES256GCMKeyTemplate())
	hashing, hashingErr := newKeyset(prf.HMACSHA256PRFKeyTemplate())
	content, err := json.Marshal(keyFile{encryption, hashing}, jsontext.WithIndent("  "))
	if err := errors.Join(encryptionErr, hashingErr, err); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".onefold-key-*")
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	_, err = draft.Write(content)
	if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return syncDirectory(filepath.Dir(path))
}

func newKeyset(template *tinkpb.KeyTemplate) (jsontext.Value, error) {
	handle, err := keyset.NewHandle(template)
	if err != nil {
		return nil, err
	}
	var encoded bytes.Buffer
	err = insecurecleartextkeyset.Write(handle, keyset.NewJSONWriter(&encoded))
	return encoded.Bytes(), err
}

// syncDirectory makes the file's name durable before any data depends on its keys.
func syncDirectory(path string) error {
	if runtime.GOOS == "windows" {
		return nil // it cannot sync a directory
	}
	directory, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(directory.Sync(), directory.Close())
}
