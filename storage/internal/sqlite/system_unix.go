//go:build unix

package sqlite

import (
	"os"
	"syscall"
)

// mayWrite does not open the file, because closing it would drop the process's locks on it.
func mayWrite(path string) error {
	const readAndWrite = 6
	return syscall.Access(path, readAndWrite)
}

// shareFolder says that a backup is under way in a folder, until that is closed or the process dies.
func shareFolder(folder *os.File) { _ = syscall.Flock(int(folder.Fd()), syscall.LOCK_SH) }

// claimFolder reports whether no backup is under way in a folder, and keeps it so until that is closed.
func claimFolder(folder *os.File) bool {
	return syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

// InUse reports whether another process has a database open. This one must not have.
func InUse(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return heldByOthers(file)
}

// heldByOthers looks for the lock that every connection keeps on a file with a write-ahead log. The system frees it even after a kill.
func heldByOthers(file *os.File) bool {
	lock := syscall.Flock_t{Type: syscall.F_WRLCK} // of the whole file
	return syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &lock) == nil && lock.Type != syscall.F_UNLCK
}

func alone(file *os.File) bool { return !heldByOthers(file) }
