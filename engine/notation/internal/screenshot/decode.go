package screenshot

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"

	"github.com/disintegration/imaging"
)

// maxPixels is the size of the largest picture that is read. It leaves room for an 8K screen.
const maxPixels = 36_000_000

// IsPicture reports whether a file begins as a PNG or a JPEG does.
func IsPicture(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\x89PNG")) || bytes.HasPrefix(data, []byte("\xff\xd8\xff"))
}

// Decode decodes a PNG or JPEG file, and turns it upright as a viewer does. It refuses too large a picture from the
// header alone.
func Decode(data []byte) (image.Image, error) {
	if !IsPicture(data) {
		return nil, errors.New("it is not a PNG or JPEG picture")
	}
	header, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, decodingError(err)
	}
	if int64(header.Width)*int64(header.Height) > maxPixels {
		return nil, fmt.Errorf("the picture is %d by %d pixels, and the limit is %d million pixels: crop it to the board",
			header.Width, header.Height, maxPixels/1_000_000)
	}
	decoded, err := imaging.Decode(bytes.NewReader(data), imaging.AutoOrientation(true))
	if err != nil {
		return nil, decodingError(err)
	}
	return decoded, nil
}

// decodingError tells a sound file of a rare kind from a damaged one.
func decodingError(err error) error {
	if feature, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		return fmt.Errorf("the JPEG uses a rare feature that cannot be read (%s): save it as a PNG first", string(feature))
	}
	return fmt.Errorf("the picture is damaged: %w", err)
}
