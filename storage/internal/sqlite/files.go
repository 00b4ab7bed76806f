package sqlite

import (
	"errors"
	"fmt"
	"io/fs"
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
