package sqlite

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// A field is a number in the file's header that SQLite leaves to the program.
type field string

const (
	stampField field = "application_id" // see checkLog
	owedField  field = "user_version"   // see Scrub
)

func (f field) read(ctx context.Context, q database.Querier) (int32, error) {
	return database.Value[int32](ctx, q, `PRAGMA `+string(f))
}

// change gives the field the value that next makes of its present one, and returns that.
func (f field) change(ctx context.Context, writer *sql.DB, next func(int32) int32) (value int32, err error) {
	err = database.Transact(ctx, writer, func(ctx context.Context, tx *sql.Tx) error {
		was, err := f.read(ctx, tx)
		if value = next(was); err != nil || value == was {
			return err
		}
		// A pragma takes no argument. Prepared by hand, its text is not kept for ever.
		statement, err := tx.PrepareContext(ctx, fmt.Sprintf(`PRAGMA %s = %d`, f, value))
		if err != nil {
			return err
		}
		defer statement.Close()
		_, err = statement.ExecContext(ctx)
		return err
	})
	return value, err
}

// SQLite applies a write-ahead log to whatever file lies beside it. If a backup was copied over the file,
// that mixes the pages of two databases. So each fold stamps the pair: the file gets a random odd number,
// and the new log begins with the next even one.

// ErrStaleLog is the refusal of a file that has another file's write-ahead log beside it.
var ErrStaleLog = errors.New("the file was replaced, but the -wal file of the old one is still beside it and would corrupt it")

// stampAround stamps the file and the log that fold leaves. On a full disk it folds without, since that may free room.
func stampAround(ctx context.Context, writer *sql.DB, fold func() error) error {
	stamp, errStamp := stampField.change(ctx, writer, func(was int32) int32 {
		if was%2 == 1 { // the last fold failed
			return was
		}
		return rand.Int32N(1<<30) | 1
	})
	if err := fold(); err != nil || errStamp != nil {
		return err
	}
	_, err := stampField.change(ctx, writer, func(was int32) int32 {
		if was != stamp { // another process is folding
			return was
		}
		return stamp + 1
	})
	return err
}

// checkLog returns ErrStaleLog for a file and a log that are no pair. It must not be called while
// this process has the file open, because closing any descriptor of a file drops the process's locks on it.
func checkLog(ctx context.Context, path string) error {
	if !hasLog(path) {
		return nil
	}
	const formatAt, logFormat, stampAt = 18, 2, 68 // in SQLite's file header
	header, err := readHeader(path)
	if err != nil {
		return withoutPath(err)
	}
	if header[formatAt] != logFormat { // a backup has never had a log
		return ErrStaleLog
	}
	db, err := connect(path, readerSettings, 1)
	if err != nil {
		return err
	}
	inLog, errLog := stampField.read(ctx, db) // any fault is found and named when the file is opened
	inFile := int32(binary.BigEndian.Uint32(header[stampAt:]))
	if err := db.Close(); err != nil || errLog != nil || inLog%2 == 1 || inFile == inLog || inFile == inLog-1 {
		return err
	}
	if again, err := readHeader(path); err == nil && again != header { // a running bot has folded meanwhile
		return nil
	}
	return ErrStaleLog
}

// readHeader reads the file itself, without its log. A file that is too short gives zeros.
func readHeader(path string) (header [100]byte, err error) {
	file, err := os.Open(path)
	if err != nil {
		return header, err
	}
	defer file.Close()
	if _, err = file.ReadAt(header[:], 0); errors.Is(err, io.EOF) {
		err = nil
	}
	return header, err
}
