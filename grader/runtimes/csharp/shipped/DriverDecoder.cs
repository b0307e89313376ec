namespace GraderDriver {
    using System;
    using System.Collections.Generic;
    using System.IO;
    using System.Text;

    /// <summary>Reads wire values as the types that a method's parameters have.</summary>
    internal static class Decoder {
        /// <summary>Of an array, or of a type that a List can be passed as. Null for any other.</summary>
        public static Type ItemOf(Type type) {
            if (type.IsArray) return type.GetElementType();
            Type[] items = type.GetGenericArguments();
            return items.Length == 1 && type.IsAssignableFrom(typeof(List<>).MakeGenericType(items)) ? items[0] : null;
        }

        public static bool CanHold(Type type, string wanted) {
            if (wanted.EndsWith("[]", StringComparison.Ordinal)) {
                int levels = type.IsArray ? type.GetArrayRank() : 1;
                for (; levels > 0 && wanted.EndsWith("[]", StringComparison.Ordinal); levels--) {
                    wanted = wanted.Substring(0, wanted.Length - 2);
                }
                return levels == 0 && ItemOf(type) != null && CanHold(ItemOf(type), wanted);
            }
            bool isLong = type == typeof(long) || type == typeof(decimal) || type.Name == "BigInteger";
            switch (wanted) {
                case "int": return type == typeof(int) || type == typeof(double) || isLong;
                case "long": return isLong;
                case "double": return type == typeof(double);
                case "bool": return type == typeof(bool);
                case "string": return type == typeof(string) || type == typeof(char);
                case "char": return type == typeof(char) || type == typeof(string);
                default: return NodeClass.Named(wanted).Fits(type);
            }
        }

        public static object Read(BinaryReader input, Type type) {
            switch ((char)input.ReadByte()) {
                case 'b': return input.ReadBoolean();
                case 'd': return input.ReadDouble();
                case 's': return ReadText(input, type);
                case 'a': return type.IsArray && type.GetArrayRank() > 1 ? ReadGrid(input, type) : ReadItems(input, type);
                case 'I': return ReadIntegers(input, type);
                case 'n': return null;
                default: return FromInteger(input.ReadInt64(), type);
            }
        }

        /// <summary>Reads the start of an array, and gives its length.</summary>
        public static int ReadLength(BinaryReader input) {
            input.ReadByte();
            return input.ReadInt32();
        }

        private static object FromInteger(long number, Type type) {
            if (type == typeof(int)) return (int)number;
            if (!type.IsValueType) return GivenNodes.At((int)number, type);
            return type.Name == "BigInteger" ? Activator.CreateInstance(type, number) : Convert.ChangeType(number, type);
        }

        private static object ReadIntegers(BinaryReader input, Type type) {
            int[] numbers = new int[input.ReadInt32()];
            var stream = (MemoryStream)input.BaseStream;
            Buffer.BlockCopy(stream.GetBuffer(), (int)stream.Position, numbers, 0, sizeof(int) * numbers.Length);
            stream.Position += sizeof(int) * numbers.Length;
            Type item = ItemOf(type);
            if (item == typeof(int)) return AsType(numbers, type);
            Array items = Array.CreateInstance(item, numbers.Length);
            for (int index = 0; index < numbers.Length; index++) items.SetValue(FromInteger(numbers[index], item), index);
            return AsType(items, type);
        }

        private static object AsType(Array items, Type type) {
            return type.IsArray ? items : Activator.CreateInstance(typeof(List<>).MakeGenericType(ItemOf(type)), new object[] { items });
        }

        private static object ReadText(BinaryReader input, Type type) {
            string text = Encoding.UTF8.GetString(input.ReadBytes(input.ReadInt32()));
            if (type != typeof(char)) return text;
            if (text.Length != 1) throw new ArgumentException("a char parameter cannot hold this string");
            return text[0];
        }

        private static object ReadItems(BinaryReader input, Type type) {
            Type item = ItemOf(type);
            Array items = Array.CreateInstance(item, input.ReadInt32());
            for (int index = 0; index < items.Length; index++) items.SetValue(Read(input, item), index);
            return AsType(items, type);
        }

        /// <summary>For int[,] and the like, which take their sizes from the first row of each level.</summary>
        private static Array ReadGrid(BinaryReader input, Type type) {
            long start = input.BaseStream.Position - 1;
            int[] sizes = new int[type.GetArrayRank()];
            for (int level = 0; level < sizes.Length && (level == 0 || sizes[level - 1] > 0); level++) {
                input.BaseStream.Position = start + (5 * level) + 1;
                sizes[level] = input.ReadInt32();
            }
            input.BaseStream.Position = start;
            Array grid = Array.CreateInstance(type.GetElementType(), sizes);
            FillGrid(input, grid, type.GetElementType(), new int[sizes.Length], 0);
            return grid;
        }

        private static void FillGrid(BinaryReader input, Array grid, Type item, int[] place, int level) {
            if (level == place.Length) {
                grid.SetValue(Read(input, item), place);
                return;
            }
            bool isPacked = input.ReadByte() == 'I';
            if (input.ReadInt32() != grid.GetLength(level)) {
                throw new ArgumentException("the rows differ in length, which T[,] cannot hold; take T[][] in its place");
            }
            for (place[level] = 0; place[level] < grid.GetLength(level); place[level]++) {
                if (isPacked) grid.SetValue(FromInteger(input.ReadInt32(), item), place);
                else FillGrid(input, grid, item, place, level + 1);
            }
        }
    }
}
