module pathlab

go 1.26.0

require (
	git.sr.ht/~sbinet/gg v0.7.0
	github.com/ichiban/prolog v1.2.2
	github.com/ojrac/opensimplex-go v1.0.2
	github.com/pelletier/go-toml/v2 v2.4.3
	golang.org/x/image v0.48.0
	golang.org/x/text v0.44.0
	pgregory.net/rapid v1.3.0
)

require (
	github.com/golang/freetype v0.0.0-20170609003504-e2365dfdc4a0 // indirect
	github.com/stretchr/testify v1.12.1 // indirect
	golang.org/x/sys v0.50.0 // indirect
)
