package driver

import (
	"os"
	"reflect"
	"strings"
	"unsafe"
)

type nodeField struct {
	index     int
	suiteType string
}

type nodeClass struct {
	index   int
	name    string
	pointer reflect.Type
	fields  []nodeField
}

var (
	nodeClasses []*nodeClass
	// givenNodes has a pointer for each row of the request's table. It keeps them from the
	// collector, so that no new node takes the address of one.
	givenNodes  []reflect.Value
	answerNodes nodeTable
)

// entriesOf splits a variable such as "add void int;get int" into the words of each entry.
func entriesOf(variable string) (entries [][]string) {
	for _, entry := range strings.Split(os.Getenv(variable), ";") {
		if entry != "" {
			entries = append(entries, strings.Fields(entry))
		}
	}
	return entries
}

// isSameName is true of get_root, getRoot and GetRoot.
func isSameName(left string, right string) bool {
	return strings.EqualFold(strings.ReplaceAll(left, "_", ""), strings.ReplaceAll(right, "_", ""))
}

func learnNodeClasses(pointers []any) {
	entries := entriesOf("GRADER_NODES")
	for index, words := range entries {
		nodeClasses = append(nodeClasses, &nodeClass{index: index, name: words[0], pointer: reflect.TypeOf(pointers[index])})
	}
	for index, class := range nodeClasses {
		for _, field := range entries[index][1:] {
			name, suiteType, _ := strings.Cut(field, ":")
			class.fields = append(class.fields, nodeField{class.findField(name, suiteType), suiteType})
		}
	}
}

func (class *nodeClass) findField(name string, suiteType string) int {
	own := class.pointer.Elem()
	for index := 0; own.Kind() == reflect.Struct && index < own.NumField(); index++ {
		if field := own.Field(index); isSameName(field.Name, name) && canHold(field.Type, suiteType) {
			return index
		}
	}
	replyWithText(replyUnusable, "the type "+class.name+" lacks the suite's field "+suiteType+" "+name)
	return 0
}

func classOf(pointer reflect.Type) *nodeClass {
	for _, class := range nodeClasses {
		if class.pointer == pointer {
			return class
		}
	}
	return nil
}

func classNamed(name string) *nodeClass {
	for _, class := range nodeClasses {
		if class.name == name {
			return class
		}
	}
	return nil
}

// of can be set and read even if the field is not exported.
func (field nodeField) of(node reflect.Value) reflect.Value {
	value := node.Elem().Field(field.index)
	if value.CanSet() {
		return value
	}
	return reflect.NewAt(value.Type(), value.Addr().UnsafePointer()).Elem()
}

// readNodes makes every node before it sets any field, as links also lead forward.
func readNodes(request *reader) {
	givenNodes = make([]reflect.Value, request.number())
	ahead := *request
	for row := range givenNodes {
		ahead.header()
		class := nodeClasses[ahead.number()]
		givenNodes[row] = reflect.New(class.pointer.Elem())
		for range class.fields {
			ahead.skip()
		}
	}
	for _, node := range givenNodes {
		request.header()
		for _, field := range nodeClasses[request.number()].fields {
			request.read(field.of(node))
		}
	}
}

// A nodeTable is the reply's.
type nodeTable struct {
	rows  writer
	count int
	// met and unwritten hold what the current result reaches.
	met       map[unsafe.Pointer]int
	unwritten []reflect.Value
	origins   map[unsafe.Pointer]int
}

func (table *nodeTable) rowOf(node reflect.Value) int {
	if table.met == nil {
		table.met = map[unsafe.Pointer]int{}
	}
	row, isMet := table.met[node.UnsafePointer()]
	if !isMet {
		row = table.count
		table.count++
		table.met[node.UnsafePointer()] = row
		table.unwritten = append(table.unwritten, node)
	}
	return row
}

func (table *nodeTable) originOf(node reflect.Value) int {
	if table.origins == nil {
		table.origins = make(map[unsafe.Pointer]int, len(givenNodes))
		for row, given := range givenNodes {
			table.origins[given.UnsafePointer()] = row
		}
	}
	if row, isGiven := table.origins[node.UnsafePointer()]; isGiven {
		return row
	}
	return -1
}

// writeRows ends a result. A later call may change its nodes, so they would get new rows then.
func (table *nodeTable) writeRows() {
	for ; len(table.unwritten) > 0; table.unwritten = table.unwritten[1:] {
		node := table.unwritten[0]
		class := classOf(node.Type())
		table.rows.array(2 + len(class.fields))
		table.rows.integer(class.index)
		table.rows.integer(table.originOf(node))
		for _, field := range class.fields {
			table.rows.write(field.of(node), field.suiteType)
		}
	}
	table.met = nil
}
