package model

import (
	"bytes"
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
		sums, vector := randomValues(r, make([]float32, Block*(1+r.IntN(4)))), randomValues(r, make([]float32, r.IntN(90)))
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

func frozenModel() []*Network {
	r := rand.New(rand.NewPCG(3, 3))
	return []*Network{randomNetwork(r, 3, 32), randomNetwork(r, 1, 32)}
}

var frozenInputs = []int{3, 1}

func TestVersion1StillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/version1.model")
	if err != nil {
		t.Fatal(err)
	}
	m, err := Decode(data, 9, frozenInputs)
	if err != nil || !reflect.DeepEqual(m, frozenModel()) {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestAWrongOrDamagedModelIsRefused(t *testing.T) {
	data := Encode(9, frozenModel())
	later, wild := slices.Clone(data), frozenModel()
	later[len(magic)], wild[1].Output[5] = 2, float32(math.NaN())
	for want, file := range map[string][]byte{
		"version 2": later, "feature set 8": Encode(8, frozenModel()), "reads 4 features": Encode(9, []*Network{New(4, []int{32})}), "not a number": Encode(9, wild),
	} {
		if _, err := Decode(file, 9, frozenInputs); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 4
		for _, file := range [][]byte{data[:i], flipped} {
			if _, err := Decode(file, 9, frozenInputs); err == nil {
				t.Fatalf("damage at byte %d went unnoticed", i)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(Encode(9, frozenModel()))
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Decode(data, 9, frozenInputs); err == nil && !bytes.Equal(Encode(9, m), data) {
			t.Error("the model does not encode as it was read")
		}
	})
}
