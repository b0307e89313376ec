package driver

import (
	"encoding/binary"
	"math"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The tags of value/wire_format.hpp.
const (
	tagInteger  = 'i'
	tagReal     = 'd'
	tagBoolean  = 'b'
	tagString   = 's'
	tagArray    = 'a'
	tagForeign  = 'x'
	tagNull     = 'n'
	tagIntegers = 'I'
)

func isCharacter(goType reflect.Type) bool {
	return goType.Kind() == reflect.Uint8 || goType.Kind() == reflect.Int32
}

// isText is true of []byte and []rune.
func isText(goType reflect.Type) bool {
	return goType.Kind() == reflect.Slice && reflect.TypeOf("").ConvertibleTo(goType)
}

func canHold(goType reflect.Type, suiteType string) bool {
	if strings.HasSuffix(suiteType, "[]") {
		return goType.Kind() == reflect.Slice && canHold(goType.Elem(), strings.TrimSuffix(suiteType, "[]"))
	}
	zero := reflect.Zero(goType)
	switch suiteType {
	case "int", "long":
		return zero.CanInt() || zero.CanUint() || zero.CanFloat()
	case "double":
		return zero.CanFloat()
	case "bool":
		return goType.Kind() == reflect.Bool
	case "string", "char":
		return goType.Kind() == reflect.String || isCharacter(goType) || isText(goType)
	}
	class := classOf(goType)
	return class != nil && class.name == suiteType
}

type reader []byte

func (bytes *reader) take(count int) []byte {
	taken := (*bytes)[:count]
	*bytes = (*bytes)[count:]
	return taken
}

// header gives a value's tag, and the number or the size that follows it.
func (bytes *reader) header() (byte, uint64) {
	switch tag := bytes.take(1)[0]; tag {
	case tagNull:
		return tag, 0
	case tagBoolean:
		return tag, uint64(bytes.take(1)[0])
	case tagInteger, tagReal:
		return tag, binary.LittleEndian.Uint64(bytes.take(8))
	default:
		return tag, uint64(binary.LittleEndian.Uint32(bytes.take(4)))
	}
}

// number reads an integer, or the size of an array.
func (bytes *reader) number() int {
	_, number := bytes.header()
	return int(number)
}

func (bytes *reader) skip() {
	switch tag, size := bytes.header(); tag {
	case tagString:
		bytes.take(int(size))
	case tagIntegers:
		bytes.take(4 * int(size))
	case tagArray:
		for ; size > 0; size-- {
			bytes.skip()
		}
	}
}

// read sets a target that holds its zero value.
func (bytes *reader) read(target reflect.Value) {
	switch tag, number := bytes.header(); tag {
	case tagInteger:
		setInteger(target, int64(number))
	case tagReal:
		target.SetFloat(math.Float64frombits(number))
	case tagBoolean:
		target.SetBool(number != 0)
	case tagString:
		setText(target, string(bytes.take(int(number))))
	case tagArray:
		target.Set(reflect.MakeSlice(target.Type(), int(number), int(number)))
		for index := 0; index < int(number); index++ {
			bytes.read(target.Index(index))
		}
	case tagIntegers:
		target.Set(reflect.MakeSlice(target.Type(), int(number), int(number)))
		setIntegers(target, bytes.take(4*int(number)))
	}
}

func setIntegers(target reflect.Value, packed []byte) {
	at := func(index int) int32 { return int32(binary.LittleEndian.Uint32(packed[4*index:])) }
	if numbers, isUsual := target.Interface().([]int); isUsual {
		for index := range numbers {
			numbers[index] = int(at(index))
		}
		return
	}
	for index := 0; index < target.Len(); index++ {
		setInteger(target.Index(index), int64(at(index)))
	}
}

func setInteger(target reflect.Value, number int64) {
	switch {
	case target.Kind() == reflect.Pointer:
		target.Set(givenNodes[number])
	case target.CanFloat():
		target.SetFloat(float64(number))
	case target.CanInt() && !target.OverflowInt(number):
		target.SetInt(number)
	case target.CanUint() && number >= 0 && !target.OverflowUint(uint64(number)):
		target.SetUint(uint64(number))
	default:
		refuseArgument(strconv.FormatInt(number, 10), target)
	}
}

func setText(target reflect.Value, text string) {
	letter, size := utf8.DecodeRuneInString(text)
	switch {
	case !isCharacter(target.Type()):
		target.Set(reflect.ValueOf(text).Convert(target.Type()))
	case size == 0 || size != len(text) || target.CanUint() && size > 1:
		refuseArgument(strconv.Quote(text), target)
	default:
		setInteger(target, int64(letter))
	}
}

func refuseArgument(shown string, target reflect.Value) {
	replyWithText(replyError, "the argument "+shown+" does not fit in "+target.Type().String())
}

type writer []byte

func (bytes *writer) number(number uint64, size int) {
	var all [8]byte
	binary.LittleEndian.PutUint64(all[:], number)
	*bytes = append(*bytes, all[:size]...)
}

func (bytes *writer) tagged(tag byte, number uint64, size int) {
	*bytes = append(*bytes, tag)
	bytes.number(number, size)
}

func (bytes *writer) text(tag byte, text string) {
	if !utf8.ValidString(text) {
		tag, text = tagForeign, "a string that is not UTF-8"
	}
	bytes.tagged(tag, uint64(len(text)), 4)
	*bytes = append(*bytes, text...)
}

func (bytes *writer) array(size int) {
	bytes.tagged(tagArray, uint64(size), 4)
}

func (bytes *writer) integer(number int) {
	bytes.tagged(tagInteger, uint64(number), 8)
}

// integers writes nothing unless the value is a []int whose numbers all fit in 32 bits.
func (bytes *writer) integers(value reflect.Value) bool {
	numbers, isUsual := value.Interface().([]int)
	if !isUsual {
		return false
	}
	for _, number := range numbers {
		if number != int(int32(number)) {
			return false
		}
	}
	bytes.tagged(tagIntegers, uint64(len(numbers)), 4)
	start := len(*bytes)
	*bytes = append(*bytes, make([]byte, 4*len(numbers))...)
	for index, number := range numbers {
		binary.LittleEndian.PutUint32((*bytes)[start+4*index:], uint32(number))
	}
	return true
}

// The suite's type tells a byte or a rune from a number.
func (bytes *writer) write(value reflect.Value, suiteType string) {
	if value.Kind() == reflect.Interface {
		value = value.Elem()
	}
	switch kind := value.Kind(); {
	case suiteType == "void" || !value.IsValid() || kind == reflect.Pointer && value.IsNil():
		*bytes = append(*bytes, tagNull)
	case kind == reflect.Pointer && canHold(value.Type(), suiteType):
		bytes.integer(answerNodes.rowOf(value))
	case kind == reflect.String:
		bytes.text(tagString, value.String())
	case (suiteType == "string" || suiteType == "char") && (isCharacter(value.Type()) || isText(value.Type())):
		bytes.text(tagString, value.Convert(reflect.TypeOf("")).String())
	case classNamed(suiteType) != nil:
		// A number would pass for a link.
		bytes.text(tagForeign, describe(value))
	case value.CanInt():
		bytes.tagged(tagInteger, uint64(value.Int()), 8)
	case value.CanUint() && value.Uint() <= math.MaxInt64:
		bytes.tagged(tagInteger, value.Uint(), 8)
	case value.CanFloat():
		bytes.tagged(tagReal, math.Float64bits(value.Float()), 8)
	case kind == reflect.Bool && value.Bool():
		bytes.tagged(tagBoolean, 1, 1)
	case kind == reflect.Bool:
		bytes.tagged(tagBoolean, 0, 1)
	case suiteType == "int[]" && bytes.integers(value):
	case (kind == reflect.Slice || kind == reflect.Array) && strings.HasSuffix(suiteType, "[]"):
		bytes.array(value.Len())
		for index := 0; index < value.Len(); index++ {
			bytes.write(value.Index(index), strings.TrimSuffix(suiteType, "[]"))
		}
	default:
		bytes.text(tagForeign, describe(value))
	}
}

// describe spares every solution the time that linking fmt takes.
func describe(value reflect.Value) string {
	switch {
	case !value.IsValid():
		return "nil"
	case value.Kind() == reflect.String:
		return value.String()
	case value.CanInt():
		return strconv.FormatInt(value.Int(), 10)
	case value.CanUint():
		return strconv.FormatUint(value.Uint(), 10)
	}
	return "a value of type " + typeName(value.Type())
}
