package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"strings"
)

// checkOutput refuses to replace a file that holds anything but a type such as "image/png". A slip could name the database.
func checkOutput(name, mediaType string) error {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil // nothing can be lost, and the write names any fault
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 512))
	if err == nil && http.DetectContentType(start) != mediaType {
		err = fmt.Errorf("%s is not a %s file, so it is not replaced. Give another name", name, strings.ToUpper(path.Base(mediaType)))
	}
	return err
}
