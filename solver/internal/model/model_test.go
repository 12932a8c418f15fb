package model

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func randomValues(r *rand.Rand, values []float32) []float32 {
	for i := range values {
		values[i] = r.Float32() - 0.5
	}
	return values
}

func randomNetwork(r *rand.Rand, inputs int, widths ...int) *Network {
	m := New(inputs, widths)
	for _, array := range m.Parameters() {
		randomValues(r, array)
	}
	m.Bias = 0.25
	return m
}

func TestTheKernelMatchesItsPortableTwin(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		sums, vector := randomValues(r, make([]float32, Block*(1+r.IntN(4)))), randomValues(r, make([]float32, r.IntN(150)))
		for i := range vector {
			vector[i] *= float32(r.IntN(3) - 1) // which makes zeros of both signs
		}
		var dots, twinDots [4]float32
		other := randomValues(r, make([]float32, len(vector)))
		dotOfFours(vector, other, &dots)
		if dotOfFoursPortable(vector, other, &twinDots); dots != twinDots {
			t.Fatalf("%d products: got %v, want %v", len(vector), dots, twinDots)
		}
		matrix, twin := randomValues(r, make([]float32, len(sums)*len(vector))), slices.Clone(sums)
		AddProduct(sums, vector, matrix)
		if addProductPortable(twin, vector, matrix); !slices.Equal(sums, twin) {
			t.Fatalf("%d by %d: got %v, want %v", len(vector), len(sums), sums, twin)
		}
		units := randomValues(r, make([]float32, len(sums)))
		units[0] = 0
		Gate(sums, units)
		if gatePortable(twin, units); !slices.Equal(sums, twin) {
			t.Fatalf("gated: got %v, want %v", sums, twin)
		}
	}
}

func TestApplyMatchesPlainArithmetic(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	m, inputs := randomNetwork(r, 7, 64, 32, 32), randomValues(r, make([]float32, 7))
	want, values := float64(m.Bias), []float64{}
	for i, input := range inputs {
		want, values = want+float64(input*m.Direct[i]), append(values, float64(input))
	}
	for _, l := range m.Layers {
		var units []float64
		for j, bias := range l.Biases {
			sum := float64(bias)
			for i, value := range values {
				sum += value * float64(l.Weights[i*len(l.Biases)+j])
			}
			units = append(units, max(0, sum))
		}
		values = units
	}
	for i, value := range values {
		want += value * float64(m.Output[i])
	}
	if got := m.Apply(inputs); math.Abs(float64(got)-want) > 1e-5 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func frozenModel() []Named {
	r := rand.New(rand.NewPCG(3, 3))
	return []Named{{randomNetwork(r, 3, 32), "first", []string{"a", "b", "c"}}, {randomNetwork(r, 1, 32), "second", []string{"b"}}}
}

func decodeFile(t *testing.T, name string) []Named {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	networks, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return networks
}

// The sample is the model of the first release. The solver's tests play with it.
func TestVersion1StillOpens(t *testing.T) {
	networks := decodeFile(t, "testdata/version1.model")
	if len(networks) != 3 || networks[1].Name != "one-ply" || networks[1].Inputs[0] != "progress" || len(networks[1].Layers) != 2 {
		t.Fatalf("got %d networks, or the wrong ones", len(networks))
	}
	if again, err := Decode(Encode(networks)); err != nil || !reflect.DeepEqual(again, networks) {
		t.Errorf("saving it in today's format changed it, or gave %v", err)
	}
}

func TestVersion2StillOpens(t *testing.T) {
	if got := decodeFile(t, "testdata/version2.model"); !reflect.DeepEqual(got, frozenModel()) {
		t.Errorf("got %v", got)
	}
}

func TestAWrongOrDamagedModelIsRefused(t *testing.T) {
	data := Encode(frozenModel())
	later, wild, misnamed := slices.Clone(data), frozenModel(), frozenModel()
	later[len(magic)], wild[1].Output[5], misnamed[0].Inputs = 3, float32(math.NaN()), []string{"a"}
	for want, file := range map[string][]byte{"version 3": later, "damaged": Encode(misnamed), "not a number": Encode(wild)} {
		if _, err := Decode(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 4
		for _, file := range [][]byte{data[:i], flipped} {
			if _, err := Decode(file); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	data := Encode(frozenModel())
	f.Add(data[:len(data)-crc32.Size])
	f.Fuzz(func(t *testing.T, body []byte) {
		networks, err := Decode(binary.LittleEndian.AppendUint32(slices.Clip(body), crc32.ChecksumIEEE(body)))
		if err != nil {
			return
		}
		if again, err := Decode(Encode(networks)); err != nil || !reflect.DeepEqual(again, networks) {
			t.Errorf("the model changes when it is saved again, or gives %v", err)
		}
	})
}
