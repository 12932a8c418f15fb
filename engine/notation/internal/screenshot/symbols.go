package screenshot

import "github.com/sapper/sapper/engine"

// symbol is something that a cell may show.
type symbol struct {
	square  engine.Square
	raised  bool // it is drawn on a raised cell
	lost    bool // it is drawn only once the game is lost
	crossed bool // it is a flag with a cross over it

	inks   []colour
	shapes []shape
}

var (
	black = rgb(0, 0, 0)
	red   = rgb(255, 0, 0)
)

// symbols gives each symbol's colours and rough shapes. Programs agree closely on the colours and only loosely on
// the shapes, so most symbols are drawn here in a square style and a round one.
var symbols = []symbol{
	{square: 1, inks: []colour{rgb(0, 0, 255)}, shapes: shapes(`
		..##..  ####..  ..##
		.###..  ####..  ####
		####..  ..##..  ####
		..##..  ..##..  ..##
		..##..  ..##..  ..##
		..##..  ..##..  ..##
		######  ..##..  ..##
		######  ######  ..##`)},
	{square: 2, inks: []colour{rgb(0, 128, 0)}, shapes: shapes(`
		#######.  #####.
		########  #..###
		##...###  ....##
		....####  ...###
		..####..  ..###.
		####....  .###..
		########  ###...
		########  ######`)},
	{square: 3, inks: []colour{red}, shapes: shapes(`
		#######.  #####.
		########  ...###
		.....###  ....##
		..#####.  .####.
		..#####.  ...###
		.....###  ....##
		########  #..###
		#######.  #####.`)},
	{square: 4, inks: []colour{rgb(0, 0, 128)}, shapes: shapes(`
		..##.##.  ...###.  ....###.  ...###.
		.###.##.  ..####.  ...####.  ..####.
		.##..##.  ..####.  ..##.##.  ..#.##.
		########  .##.##.  .##..##.  .#..##.
		########  ##..##.  ##...##.  #...##.
		.....##.  #######  ########  #######
		.....##.  ....##.  ########  ....##.
		.....##.  ....##.  .....##.  ..#####`)},
	{square: 5, inks: []colour{rgb(128, 0, 0)}, shapes: shapes(`
		########  ######
		########  ##....
		###.....  ##....
		#######.  #####.
		########  ...###
		.....###  ....##
		########  #..###
		#######.  #####.`)},
	{square: 6, inks: []colour{rgb(0, 128, 128)}, shapes: shapes(`
		.######.  ..####.
		#######.  .##....
		###.....  ##.....
		#######.  ######.
		########  ###.###
		###..###  ##...##
		########  ###.###
		.######.  .#####.`)},
	{square: 7, inks: []colour{black, rgb(128, 0, 128)}, shapes: shapes(`
		########  ######
		########  ....##
		.....###  ...###
		.....###  ...##.
		....###.  ..###.
		....###.  ..##..
		...###..  .###..
		...###..  .##...`)},
	{square: 8, inks: []colour{rgb(128, 128, 128)}, shapes: shapes(`
		.######.  .#####.
		########  ##...##
		##....##  ##...##
		.######.  .#####.
		.######.  ###.###
		##....##  ##...##
		########  ###.###
		.######.  .#####.`)},
	// A flag, whose colour is the mean of its red cloth and its black pole.
	{square: engine.Flagged, raised: true, inks: []colour{rgb(105, 0, 0)}, shapes: shapes(`
		...##...  ....#...  ...##...
		.####...  ..###...  .####...
		#####...  #####...  ..###...
		.####...  ..###...  ....#...
		....#...  ....#...  ....#...
		....#...  ....#...  ..####..
		..####..  ...###..  ########
		########  .#######  ########`)},
	// A question mark.
	{square: engine.Hidden, raised: true, inks: []colour{black}, shapes: shapes(`
		.####.
		##..##
		##..##
		...##.
		..##..
		......
		..##..
		..##..`)},
	// A mine, which may be crossed out in red to show a wrong flag.
	{square: engine.Hidden, lost: true, inks: []colour{black, rgb(100, 0, 0)}, shapes: shapes(`
		....#....  #...#...#
		..#####..  .#######.
		.#######.  .#######.
		.##.####.  .##.####.
		#########  #########
		.#######.  .#######.
		.#######.  .#######.
		..#####..  .#######.
		....#....  #...#...#`)},
	// A wrong flag under a red cross, which is as red as a 3 but has black in it.
	{square: engine.Flagged, raised: true, crossed: true, inks: []colour{{grey: 20, blue: red.blue, red: red.red}}, shapes: shapes(`
		##........##
		.##......##.
		..####..##..
		..########..
		....####....
		.....##.....
		.....##.....
		....####....
		...######...
		..########..
		############
		############`)},
}
