package sqlite

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/nimbot/nimbot/storage/internal/database"
)

// ErrMoved means that the files that are open are not those that the next start would find.
var ErrMoved = errors.New("the database file or its log was moved, deleted or replaced")

// files are an open database's file, log and index of the log.
type files [3]struct {
	path string
	info fs.FileInfo
}

// fileNames returns the paths of a database's files. SQLite keeps the others beside the target of a link.
func fileNames(path string) [3]string {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	return [3]string{path, target + "-wal", target + "-shm"}
}

func noteFiles(path string) (f files, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return f, err
	}
	for i, name := range fileNames(path) {
		f[i].path = name
		if f[i].info, err = os.Stat(name); err != nil {
			return f, err
		}
	}
	return f, f.check() // Windows reads a file's identity at the first comparison
}

func (f *files) log() string { return f[1].path }

// check is needed because SQLite writes on to a file that has lost its name.
func (f *files) check() error {
	for _, file := range f {
		if info, err := os.Stat(file.path); err != nil || !os.SameFile(info, file.info) {
			return ErrMoved
		}
	}
	return nil
}

// checkNoStrayLog refuses a database that is missing while its log is there. Starting afresh would hide the loss.
func checkNoStrayLog(path string) error {
	if _, err := os.Stat(path + "-wal"); err == nil && isMissing(path) {
		return errors.New("the file is missing, but its -wal file is there: put it back, use bot restore, or delete the -wal and -shm files to start afresh")
	}
	return nil
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// ErrReadOnly is the refusal of a database that has a file which this user may not write.
var ErrReadOnly = errors.New("this user may not write")

// checkWritable covers the log and its index too, with which SQLite would open the database and then fail each write.
func checkWritable(path string) error {
	if isFolder(path) {
		return ErrFolder
	}
	for _, name := range fileNames(path) {
		if err := mayWrite(name); errors.Is(err, fs.ErrPermission) {
			return fmt.Errorf("%w: %w %s", database.ErrUnwritable, ErrReadOnly, name)
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return database.Unwritable(withoutPath(err))
		}
	}
	return nil
}

func hasLog(path string) bool {
	log, err := os.Stat(fileNames(path)[1])
	return err == nil && log.Size() > 0
}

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
