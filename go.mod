module github.com/sapper/sapper

go 1.26.0
