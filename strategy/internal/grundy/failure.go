package grundy

// Failed returns the first error of some values that search as they are asked. After one, their
// answers mean nothing.
func Failed[V any](v V) error {
	if f, ok := any(v).(interface{ first() error }); ok {
		return f.first()
	}
	return nil
}

// A Failure is part of such values.
type Failure struct{ err error }

func (f *Failure) first() error { return f.err }

// Note keeps an error, and reports whether there has been any.
func (f *Failure) Note(err error) bool {
	if f.err == nil {
		f.err = err
	}
	return f.err != nil
}
