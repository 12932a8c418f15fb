package screenshot

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/draw"
)

// The library that does this file's job links decoders of other formats, for which the browser build has no room.

// orientationOf returns the EXIF orientation of a JPEG file, from 1 to 8. It returns 0 if the file gives none.
func orientationOf(file []byte) int {
	const exifMarker, scanMarker, orientationTag, entrySize = 0xe1, 0xda, 0x112, 12
	// After its first two bytes, a JPEG file has segments of 0xff, a marker and a length.
	for rest := file[2:]; len(rest) >= 4 && rest[0] == 0xff && rest[1] != scanMarker; {
		marker, end := rest[1], min(len(rest), 2+max(2, int(binary.BigEndian.Uint16(rest[2:]))))
		tiff, isExif := bytes.CutPrefix(rest[4:end], []byte("Exif\x00\x00"))
		if rest = rest[end:]; marker != exifMarker || !isExif || len(tiff) < 8 {
			continue
		}
		var order binary.ByteOrder = binary.BigEndian
		if tiff[0] == 'I' {
			order = binary.LittleEndian
		}
		directory := tiff[min(uint32(len(tiff)-2), order.Uint32(tiff[4:])):]
		for count, entry := order.Uint16(directory), directory[2:]; count > 0 && len(entry) >= entrySize; count, entry = count-1, entry[entrySize:] {
			if order.Uint16(entry) == orientationTag {
				return int(order.Uint16(entry[8:]))
			}
		}
	}
	return 0
}

// upright turns or mirrors a picture as an EXIF orientation says.
func upright(picture image.Image, orientation int) image.Image {
	if orientation < 2 || orientation > 8 {
		return picture
	}
	stored := image.NewRGBA(picture.Bounds())
	draw.Draw(stored, stored.Rect, picture, image.Point{}, draw.Src)
	size, isTransposed := stored.Rect.Size(), orientation > 4
	if isTransposed {
		size = image.Pt(size.Y, size.X)
	}
	turned := image.NewRGBA(image.Rectangle{Max: size})
	for y := range stored.Rect.Dy() {
		for x := range stored.Rect.Dx() {
			to := image.Pt(x, y)
			if isTransposed {
				to = image.Pt(y, x)
			}
			if orientation%4 >= 2 { // 2, 3, 6 and 7 are mirrored from left to right
				to.X = size.X - 1 - to.X
			}
			if orientation%4 == 3 || orientation%4 == 0 { // 3, 4, 7 and 8 from top to bottom
				to.Y = size.Y - 1 - to.Y
			}
			turned.SetRGBA(to.X, to.Y, stored.RGBAAt(x, y))
		}
	}
	return turned
}
