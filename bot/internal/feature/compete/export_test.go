package compete

var Book = book
