namespace GraderDriver {
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.IO;
    using System.Numerics;
    using System.Text;

    /// <summary>Turns whatever a solution returned into a wire value.</summary>
    internal static class Encoder {
        private const int MaxNesting = 100;

        public static void WriteText(BinaryWriter output, char tag, string text) {
            byte[] bytes = Encoding.UTF8.GetBytes(text);
            output.Write((byte)tag);
            output.Write(bytes.Length);
            output.Write(bytes);
        }

        /// <summary>Writes the start of an array.</summary>
        public static void WriteLength(BinaryWriter output, int length) {
            output.Write((byte)'a');
            output.Write(length);
        }

        public static void Write(BinaryWriter output, object value, int depth) {
            if (value == null) {
                WriteText(output, 'x', "null");
            } else if (value is int || value is long || value is short || value is byte || value is sbyte || value is uint || value is ushort) {
                output.Write((byte)'i');
                output.Write(Convert.ToInt64(value));
            } else if (value is double || value is float) {
                output.Write((byte)'d');
                output.Write(Convert.ToDouble(value));
            } else if (value is bool) {
                output.Write((byte)'b');
                output.Write((bool)value);
            } else if (value is string || value is char) {
                string text = value.ToString();
                bool isWhole = Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(text)) == text;
                WriteText(output, isWhole ? 's' : 'x', isWhole ? text : "a string with half of a surrogate pair");
            } else if (value.GetType() == typeof(int[]) || value is List<int>) {
                WriteIntegers(output, value as int[] ?? ((List<int>)value).ToArray());
            } else if (value is IEnumerable && !(value is IDictionary) && !value.GetType().Name.Contains("Set`")) {
                WriteItems(output, (IEnumerable)value, depth);
            } else {
                WriteOther(output, value);
            }
        }

        private static void WriteIntegers(BinaryWriter output, int[] numbers) {
            output.Write((byte)'I');
            output.Write(numbers.Length);
            var stream = (MemoryStream)output.BaseStream;
            stream.SetLength(stream.Position + (sizeof(int) * numbers.Length));
            Buffer.BlockCopy(numbers, 0, stream.GetBuffer(), (int)stream.Position, sizeof(int) * numbers.Length);
            stream.Position = stream.Length;
        }

        /// <summary>Apart, so that the library of big numbers is loaded only where it is needed.</summary>
        private static void WriteOther(BinaryWriter output, object value) {
            if (value is decimal) {
                decimal number = (decimal)value;
                Write(output, number == decimal.Truncate(number) ? (object)new BigInteger(number) : (double)number, 0);
            } else if (value is ulong || value is BigInteger) {
                BigInteger number = value is ulong ? new BigInteger((ulong)value) : (BigInteger)value;
                if (number >= long.MinValue && number <= long.MaxValue) Write(output, (long)number, 0);
                else WriteText(output, 'x', "an integer beyond 64 bits");
            } else {
                WriteText(output, 'x', "a " + value.GetType().Name);
            }
        }

        private static void WriteItems(BinaryWriter output, IEnumerable items, int depth) {
            if (depth >= MaxNesting) throw new InvalidOperationException("the answer nests too deep, or contains itself");
            Array grid = items as Array;
            if (grid != null && grid.Rank > 1) {
                WriteGrid(output, grid, grid.GetEnumerator(), 0, depth);
                return;
            }
            output.Write((byte)'a');
            long start = output.BaseStream.Position;
            int count = 0;
            output.Write(count);
            foreach (object item in items) {
                Write(output, item, depth + 1);
                count++;
            }
            output.BaseStream.Position = start;
            output.Write(count);
            output.Seek(0, SeekOrigin.End);
        }

        private static void WriteGrid(BinaryWriter output, Array grid, IEnumerator cells, int level, int depth) {
            if (level == grid.Rank) {
                cells.MoveNext();
                Write(output, cells.Current, depth + level);
                return;
            }
            WriteLength(output, grid.GetLength(level));
            for (int index = 0; index < grid.GetLength(level); index++) WriteGrid(output, grid, cells, level + 1, depth);
        }
    }
}
