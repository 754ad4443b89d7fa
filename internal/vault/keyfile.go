package vault

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/gofrs/flock"
	"github.com/tink-crypto/tink-go/v2/aead"
	"github.com/tink-crypto/tink-go/v2/insecurecleartextkeyset"
	"github.com/tink-crypto/tink-go/v2/keyset"
	"github.com/tink-crypto/tink-go/v2/prf"

	"github.com/onefold/onefold/internal/durable"
)

type keyFile struct{ encryption, hashing *keyset.Handle }

type keyFileJSON struct {
	Encryption jsontext.Value `json:"encryption"`
	Hashing    jsontext.Value `json:"hashing"`
}

func readKeyFile(path string) (file keyFile, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return file, err
	}
	var text keyFileJSON
	var encryptionErr, hashingErr error
	err = json.Unmarshal(content, &text)
	file.encryption, encryptionErr = insecurecleartextkeyset.Read(keyset.NewJSONReader(bytes.NewReader(text.Encryption)))
	file.hashing, hashingErr = insecurecleartextkeyset.Read(keyset.NewJSONReader(bytes.NewReader(text.Hashing)))
	if errors.Join(err, encryptionErr, hashingErr) != nil {
		return file, notAKeyFile(path)
	}
	return file, nil
}

// notAKeyFile gives no cause, which could quote key material.
func notAKeyFile(path string) error {
	return fmt.Errorf("%s is not a onefold key file: restore it from its backup", path)
}

// draft writes the keys beside path.
func (f keyFile) draft(path string) (*durable.Draft, error) {
	var encryption, hashing bytes.Buffer
	err := errors.Join(
		insecurecleartextkeyset.Write(f.encryption, keyset.NewJSONWriter(&encryption)),
		insecurecleartextkeyset.Write(f.hashing, keyset.NewJSONWriter(&hashing)))
	if err != nil {
		return nil, err
	}
	content, err := json.Marshal(keyFileJSON{encryption.Bytes(), hashing.Bytes()}, jsontext.WithIndent("  "))
	if err != nil {
		return nil, err
	}
	return durable.NewDraft(path, content)
}

// Load reads the key file at path.
func Load(path string) (*Vault, error) {
	file, err := readKeyFile(path)
	if err != nil {
		return nil, err
	}
	keys, ringErr := newRing(file.encryption, KeyID(file.encryption.KeysetInfo().GetPrimaryKeyId()))
	hasher, hasherErr := prf.NewPRFSet(file.hashing)
	if ringErr != nil || hasherErr != nil {
		return nil, notAKeyFile(path)
	}
	v := &Vault{path: path, hasher: hasher}
	v.ring.Store(keys)
	return v, nil
}

// readOwn reads the key file again, unless another database's has taken its place.
func (v *Vault) readOwn() (keyFile, error) {
	file, err := readKeyFile(v.path)
	if err != nil {
		return file, err
	}
	const probe Purpose = "same file"
	if hasher, err := prf.NewPRFSet(file.hashing); err != nil || !bytes.Equal(v.Hash(probe), (&Vault{hasher: hasher}).Hash(probe)) {
		return file, fmt.Errorf("%s is no longer this database's key file", v.path)
	}
	return file, nil
}

// Create writes new keys to path, readable by its owner alone, unless a file is there already.
// Of several processes that race, one wins, and none ever sees half a file.
func Create(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	encryption, encryptionErr := keyset.NewHandle(aead.AES256GCMKeyTemplate())
	hashing, hashingErr := keyset.NewHandle(prf.HMACSHA256PRFKeyTemplate())
	if err := errors.Join(encryptionErr, hashingErr); err != nil {
		return err
	}
	draft, err := keyFile{encryption, hashing}.draft(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := draft.Create(); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// AddKey durably adds an encryption key to the key file. Nothing is sealed with it yet.
func (v *Vault) AddKey() (KeyID, error) {
	path, err := filepath.EvalSymlinks(v.path)
	if err != nil {
		return 0, err
	}
	// The database's locks will not do: a restored copy shares the file with its original.
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return 0, err
	}
	defer func() { _ = lock.Close() }()
	file, err := v.readOwn()
	if err != nil {
		return 0, err
	}
	keys := keyset.NewManagerFromHandle(file.encryption)
	added, err := keys.Add(aead.AES256GCMKeyTemplate())
	if err := errors.Join(err, keys.SetPrimary(added)); err != nil {
		return 0, err
	}
	if file.encryption, err = keys.Handle(); err != nil {
		return 0, err
	}
	draft, err := file.draft(path)
	if err != nil {
		return 0, err
	}
	defer draft.Discard()
	return KeyID(added), draft.Replace()
}
