package planners

import "pathlab/sim/grid"

const pageSide = 16

type costPage [pageSide][pageSide]grid.Cost

// pagedCosts holds a cost for each tile, at first 0. It makes each square page of them when that is first used,
// so its memory follows the part of the map that a search has reached.
type pagedCosts struct {
	pages       []*costPage
	pagesAcross uint
	made        int
}

func newPagedCosts(size grid.Size) pagedCosts {
	across := (size.W + pageSide - 1) / pageSide
	down := (size.H + pageSide - 1) / pageSide
	return pagedCosts{pages: make([]*costPage, across*down), pagesAcross: uint(across)}
}

// at returns the place of a tile's cost, which never moves.
func (p *pagedCosts) at(tile grid.Pos) *grid.Cost {
	x, y := uint(tile.X), uint(tile.Y)
	page := &p.pages[y/pageSide*p.pagesAcross+x/pageSide]
	if *page == nil {
		*page = new(costPage)
		p.made++
	}
	return &(*page)[y%pageSide][x%pageSide]
}

func (p *pagedCosts) bytes() int {
	const bytesPerWord = 8
	return bytesPerWord * (len(p.pages) + p.made*pageSide*pageSide)
}
