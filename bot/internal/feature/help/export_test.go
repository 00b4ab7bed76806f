package help

var Book = book
