package sqlite

import (
	"errors"
	"os"
	"syscall"
)

func mayWrite(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// Windows needs no lock on a folder: it refuses to delete a file that a backup has open.
func shareFolder(*os.File)      {}
func claimFolder(*os.File) bool { return true }

// InUse reports whether another process has a database open. This one must not have.
func InUse(path string) bool {
	const sharingViolation = syscall.Errno(32)
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return false
	}
	unshared, err := syscall.CreateFile(name, syscall.GENERIC_READ, 0, nil, syscall.OPEN_EXISTING, 0, 0)
	if err == nil {
		_ = syscall.CloseHandle(unshared) // nothing was written
	}
	return errors.Is(err, sharingViolation)
}

// Windows does not tell a process's own locks from those of others, so neither of these is ever certain.
func heldByOthers(*os.File) bool { return false }
func alone(*os.File) bool        { return false }
