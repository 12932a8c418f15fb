package document

// Format is a format's name.
type Format string

// The formats.
const (
	Mine         Format = "mine"       // a .mine position, which may give the mines too
	MBF          Format = "mbf"        // a binary board, .mbf or .abf
	Hex          Format = "hex"        // MBF as hexadecimal text
	BoardLink    Format = "link"       // a link with b= and m=
	AnalysisLink Format = "analysis"   // a link with analysis=
	Minesweepr   Format = "minesweepr" // rows of digits, x and *, with no mine total
	Board        Format = "board"      // Metasweeper's .board
	Save         Format = "save"       // what engine.Game.Save writes
	BoardList    Format = "list"       // lines of WxHxM X,Y BITS
	RAWVF        Format = "rawvf"      // a replay as text
	AVF          Format = "avf"        // a replay from Minesweeper Arbiter
	RMV          Format = "rmv"        // a replay from Viennasweeper
	EVF          Format = "evf"        // a replay from Metasweeper, or a set of them
	MVF          Format = "mvf"        // a replay from Minesweeper Clone
	Screenshot   Format = "screenshot" // a PNG or JPEG picture of a game

	Grid          Format = "grid"          // rows of cells with no header, in an alphabet that is neither .mine's nor minesweepr's
	JSMinesweeper Format = "jsminesweeper" // a whole board in the dialect of .mine that this program plays; it reads back as Mine
	Tatham        Format = "tatham"        // a game ID of Simon Tatham's Mines
	TathamSave    Format = "tatham-save"   // a game that it saved
)
