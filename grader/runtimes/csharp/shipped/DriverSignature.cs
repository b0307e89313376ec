namespace GraderDriver {
    using System;

    /// <summary>A function, a constructor or a method, in the suite's own names and types.</summary>
    internal sealed class Signature {
        public readonly string Name;
        public readonly string Returns;
        public readonly string[] Parameters;

        public Signature(string[] words) {
            Name = words[0];
            Returns = words[1];
            Parameters = new string[words.Length - 2];
            Array.Copy(words, 2, Parameters, 0, Parameters.Length);
        }

        /// <summary>The words of each entry in a variable such as GRADER_METHODS. Null if it is not set.</summary>
        public static string[][] EntriesOf(string variable) {
            string text = Environment.GetEnvironmentVariable(variable);
            if (text == null) return null;
            string[] parts = text.Split(new[] { ';' }, StringSplitOptions.RemoveEmptyEntries);
            string[][] entries = new string[parts.Length][];
            for (int index = 0; index < parts.Length; index++) entries[index] = parts[index].Split(' ');
            return entries;
        }

        public bool IsNamed(string name) {
            return name == Name || name == char.ToUpperInvariant(Name[0]) + Name.Substring(1);
        }
    }
}
