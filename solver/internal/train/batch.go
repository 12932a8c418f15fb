package train

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// batchVersion is the version of the files that are written. Those of version 1 differ only in their groups: see group.
const batchVersion = 2

// batchHeader starts a checkpoint file, which is a gzipped gob stream of the header and then the groups. It says
// all that the groups depend on.
type batchHeader struct {
	Version      int
	Seed         uint64
	First, Games int
	Player       uint32 // the checksum of the model that played, or 0 for the formula
}

func (h batchHeader) path(folder string) string {
	return filepath.Join(folder, fmt.Sprintf("%d-%08x-%09d-%d-v%d.rollouts", h.Seed, h.Player, h.First, h.Games, h.Version))
}

// ensure plays a batch and saves it, unless it is there already. The file appears whole or not at all.
func (h batchHeader) ensure(ctx context.Context, folder string, c *collector) error {
	path := h.path(folder)
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return cmp.Or(err, ctx.Err())
	}
	c.groups = c.groups[:0]
	for game := h.First; game < h.First+h.Games; game++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		c.play(h.Seed, uint64(game))
	}
	file, err := os.Create(path + ".part")
	if err != nil {
		return err
	}
	packed, _ := gzip.NewWriterLevel(file, gzip.BestSpeed) // the level is valid
	encoder := gob.NewEncoder(packed)
	if err := errors.Join(encoder.Encode(h), encoder.Encode(c.groups), packed.Close(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

// readBatch reads a file of any version.
func readBatch(path string) (h batchHeader, groups []group, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return h, nil, err
	}
	h, groups, err = decodeBatch(data)
	switch {
	case h.Version > batchVersion:
		return h, nil, fmt.Errorf("%s is of version %d, and this build reads up to version %d", path, h.Version, batchVersion)
	case err != nil:
		return h, nil, fmt.Errorf("%s is damaged (%w): delete it, and it will be made again", path, err)
	}
	return h, groups, nil
}

func decodeBatch(packed []byte) (h batchHeader, groups []group, err error) {
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return h, nil, err
	}
	data, err := io.ReadAll(reader) // to its end, where the checksum is
	if err != nil {
		return h, nil, err
	}
	decoder := gob.NewDecoder(bytes.NewReader(data))
	if err := decoder.Decode(&h); err != nil {
		return h, nil, err
	}
	if err := decoder.Decode(&groups); err != nil {
		return h, nil, err
	}
	if h.Version == 1 {
		for i := range groups {
			groups[i].Rollouts = 1
		}
	}
	return h, groups, nil
}
