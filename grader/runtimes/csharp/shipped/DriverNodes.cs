namespace GraderDriver {
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.IO;
    using System.Reflection;
    using System.Runtime.CompilerServices;
    using System.Runtime.Serialization;

    /// <summary>A node class of the suite. Any class with its fields stands for it.</summary>
    internal sealed class NodeClass {
        /// <summary>Null where the suite has none.</summary>
        public static readonly NodeClass[] All = ReadAll();

        public readonly int Index;
        public readonly string[] FieldTypes;
        /// <summary>The class that the solution takes it as.</summary>
        public Type Taken;
        private readonly string name;
        private readonly string[] fieldNames;
        private Type lastType;
        private MemberInfo[] lastMembers;

        private NodeClass(int index, string[] words) {
            Index = index;
            name = words[0];
            fieldNames = new string[words.Length - 1];
            FieldTypes = new string[words.Length - 1];
            for (int field = 0; field < fieldNames.Length; field++) {
                fieldNames[field] = words[field + 1].Split(':')[0];
                FieldTypes[field] = words[field + 1].Split(':')[1];
            }
        }

        private static NodeClass[] ReadAll() {
            string[][] entries = Signature.EntriesOf("GRADER_NODES");
            if (entries == null) return null;
            var all = new NodeClass[entries.Length];
            for (int index = 0; index < all.Length; index++) all[index] = new NodeClass(index, entries[index]);
            return all;
        }

        /// <summary>The one that a type names, or has arrays of. Null for any other type.</summary>
        public static NodeClass Named(string wanted) {
            string bare = wanted.TrimEnd('[', ']');
            foreach (NodeClass nodeClass in All) {
                if (nodeClass.name == bare) return nodeClass;
            }
            return null;
        }

        /// <summary>Notes which classes a parameter's type takes the nodes as.</summary>
        public static void Bind(Type type, string wanted) {
            NodeClass nodeClass = Named(wanted);
            if (nodeClass == null || nodeClass.Taken != null) return;
            while (Decoder.ItemOf(type) != null) type = Decoder.ItemOf(type);
            nodeClass.Taken = type;
            MemberInfo[] members = nodeClass.MembersOf(type);
            for (int field = 0; members != null && field < members.Length; field++) Bind(TypeOf(members[field]), nodeClass.FieldTypes[field]);
        }

        public static Type TypeOf(MemberInfo member) {
            return member is FieldInfo ? ((FieldInfo)member).FieldType : ((PropertyInfo)member).PropertyType;
        }

        public bool Fits(Type type) {
            MemberInfo[] members = type.IsClass && !type.IsAbstract ? MembersOf(type) : null;
            for (int field = 0; members != null && field < members.Length; field++) {
                if (Named(FieldTypes[field]) == null && !Decoder.CanHold(TypeOf(members[field]), FieldTypes[field])) return false;
            }
            return members != null;
        }

        /// <summary>A field or a property for each of the suite's fields, or null if one is missing.</summary>
        public MemberInfo[] MembersOf(Type type) {
            if (type == lastType) return lastMembers;
            var members = new MemberInfo[fieldNames.Length];
            for (int field = 0; field < members.Length; field++) {
                members[field] = MemberOf(type, fieldNames[field], Finder.OfInstance)
                    ?? MemberOf(type, fieldNames[field], Finder.OfInstance | BindingFlags.IgnoreCase);
                if (members[field] == null) return null;
            }
            lastType = type;
            lastMembers = members;
            return members;
        }

        private static MemberInfo MemberOf(Type type, string name, BindingFlags flags) {
            FieldInfo field = type.GetField(name, flags);
            if (field != null) return field;
            PropertyInfo property = type.GetProperty(name, flags);
            if (property == null || property.CanWrite) return property;
            return type.GetField("<" + property.Name + ">k__BackingField", flags);
        }
    }

    /// <summary>The nodes of the request. Each is made when its row or a link first names it.</summary>
    internal static class GivenNodes {
        private static readonly Dictionary<Type, ConstructorInfo> Constructors = new Dictionary<Type, ConstructorInfo>();
        public static object[] Nodes;

        public static void ReadTable(BinaryReader input) {
            Nodes = new object[Decoder.ReadLength(input)];
            for (int row = 0; row < Nodes.Length; row++) {
                Decoder.ReadLength(input);
                NodeClass nodeClass = NodeClass.All[(int)Decoder.Read(input, typeof(int))];
                object node = At(row, nodeClass.Taken);
                foreach (MemberInfo member in nodeClass.MembersOf(node.GetType())) {
                    object value = Decoder.Read(input, NodeClass.TypeOf(member));
                    if (member is FieldInfo) ((FieldInfo)member).SetValue(node, value);
                    else ((PropertyInfo)member).SetValue(node, value, null);
                }
            }
        }

        public static object At(int row, Type type) {
            return Nodes[row] ?? (Nodes[row] = Make(type));
        }

        /// <summary>By its shortest constructor if that takes blanks, so that further fields get their first values.</summary>
        private static object Make(Type type) {
            ConstructorInfo shortest;
            if (!Constructors.TryGetValue(type, out shortest)) {
                foreach (ConstructorInfo other in Finder.IsSolutions(type) ? type.GetConstructors(Finder.OfInstance) : new ConstructorInfo[0]) {
                    if (shortest == null || other.GetParameters().Length < shortest.GetParameters().Length) shortest = other;
                }
                Constructors[type] = shortest;
            }
            try {
                if (shortest != null) return shortest.Invoke(new object[shortest.GetParameters().Length]);
            } catch (TargetInvocationException) {
                Constructors[type] = null;
            }
            return FormatterServices.GetUninitializedObject(type);
        }
    }

    /// <summary>The nodes of the reply.</summary>
    internal sealed class NodeTable : IEqualityComparer<object> {
        private readonly BinaryWriter rows = new BinaryWriter(new MemoryStream());
        private readonly List<object> waiting = new List<object>();
        private readonly List<NodeClass> waitingClasses = new List<NodeClass>();
        private readonly Dictionary<object, int> origins;
        private Dictionary<object, int> numbers;
        private int count;

        public NodeTable() {
            origins = new Dictionary<object, int>(this);
            for (int row = 0; row < GivenNodes.Nodes.Length; row++) origins[GivenNodes.Nodes[row]] = row;
        }

        // By identity, because a solution's class may define its own equality.
        bool IEqualityComparer<object>.Equals(object left, object right) {
            return ReferenceEquals(left, right);
        }

        int IEqualityComparer<object>.GetHashCode(object node) {
            return RuntimeHelpers.GetHashCode(node);
        }

        /// <summary>Writes the value, and notes here the nodes that it leads to, as they are now.</summary>
        public void WriteValue(BinaryWriter output, object value, string wanted) {
            numbers = new Dictionary<object, int>(this);
            WriteLinks(output, value, wanted);
            for (int index = 0; index < waiting.Count; index++) WriteRow(waiting[index], waitingClasses[index]);
            waiting.Clear();
            waitingClasses.Clear();
        }

        public void WriteTo(BinaryWriter output) {
            Encoder.WriteLength(output, count);
            ((MemoryStream)rows.BaseStream).WriteTo(output.BaseStream);
        }

        private void WriteRow(object node, NodeClass nodeClass) {
            MemberInfo[] members = nodeClass.MembersOf(node.GetType());
            int origin;
            Encoder.WriteLength(rows, 2 + members.Length);
            Encoder.Write(rows, nodeClass.Index, 0);
            Encoder.Write(rows, origins.TryGetValue(node, out origin) ? origin : -1, 0);
            for (int field = 0; field < members.Length; field++) {
                object value = members[field] is FieldInfo ? ((FieldInfo)members[field]).GetValue(node) : ((PropertyInfo)members[field]).GetValue(node, null);
                string wanted = nodeClass.FieldTypes[field];
                // Some of LeetCode's constructors leave a list of links null.
                WriteLinks(rows, value ?? (IsArray(wanted) ? new object[0] : null), wanted);
            }
        }

        private static bool IsArray(string wanted) {
            return wanted[wanted.Length - 1] == ']';
        }

        private void WriteLinks(BinaryWriter output, object value, string wanted) {
            NodeClass nodeClass = NodeClass.Named(wanted);
            if (nodeClass == null) {
                Encoder.Write(output, value, 0);
            } else if (IsArray(wanted) && value is IEnumerable) {
                var items = new List<object>();
                foreach (object item in (IEnumerable)value) items.Add(item);
                Encoder.WriteLength(output, items.Count);
                foreach (object item in items) WriteLinks(output, item, wanted.Substring(0, wanted.Length - 2));
            } else if (IsArray(wanted) || (value != null && nodeClass.MembersOf(value.GetType()) == null)) {
                Encoder.WriteText(output, 'x', value == null ? "null" : "a " + value.GetType().Name);
            } else if (value == null) {
                output.Write((byte)'n');
            } else {
                Encoder.Write(output, NumberOf(value, nodeClass), 0);
            }
        }

        private int NumberOf(object node, NodeClass nodeClass) {
            int number;
            if (numbers.TryGetValue(node, out number)) return number;
            waiting.Add(node);
            waitingClasses.Add(nodeClass);
            numbers[node] = count;
            return count++;
        }
    }
}
