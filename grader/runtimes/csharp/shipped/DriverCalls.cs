namespace GraderDriver {
    using System;
    using System.Diagnostics;
    using System.IO;
    using System.Reflection;

    /// <summary>Calls the function, or a class's constructor and methods, as a request asks.</summary>
    internal sealed class Calls {
        public readonly Stopwatch Clock = new Stopwatch();
        /// <summary>What the solution lacks. Null if nothing.</summary>
        public readonly string Fault;
        private readonly Signature entry;
        private readonly MethodBase entryMethod;
        /// <summary>Null for a function.</summary>
        private readonly Signature[] signatures;
        private readonly MethodBase[] methods;
        private BinaryReader input;
        private BinaryWriter output;
        private NodeTable table;
        private int call;
        private string callName;

        public Calls(string[] words) {
            entry = new Signature(words);
            string[][] entries = Signature.EntriesOf("GRADER_METHODS");
            entryMethod = entries == null ? Finder.FindFunction(entry) : Finder.FindConstructor(entry);
            if (entryMethod == null) {
                Fault = Finder.ExplainMissing(entries == null ? "method" : "constructor", entry.Name, Environment.GetEnvironmentVariable("GRADER_SIGNATURE"));
            }
            if (entryMethod == null || entries == null) return;
            signatures = new Signature[entries.Length];
            methods = new MethodBase[entries.Length];
            for (int index = 0; index < entries.Length && Fault == null; index++) {
                Signature wanted = signatures[index] = new Signature(entries[index]);
                methods[index] = Finder.FindMethod(entryMethod.ReflectedType, wanted);
                if (methods[index] != null) continue;
                Fault = Finder.ExplainMissing("method", wanted.Name, wanted.Returns + " " + wanted.Name + "(" + string.Join(", ", wanted.Parameters) + ")");
            }
        }

        /// <summary>The call that is under way in a class, as the start of a message.</summary>
        public string Place {
            get { return callName == null ? "" : "call " + call + " (" + callName + "): "; }
        }

        public void Answer(byte[] request, BinaryWriter reply) {
            input = new BinaryReader(new MemoryStream(request, 0, request.Length, false, true));
            output = reply;
            int count = Decoder.ReadLength(input);
            if (NodeClass.All != null) {
                ReadNodes();
                count--;
                Encoder.WriteLength(output, 2);
            }
            if (signatures == null) CallFunction();
            else CallMethods(count);
            if (table != null) table.WriteTo(output);
        }

        private void ReadNodes() {
            BindNodeClasses(entryMethod, entry);
            for (int index = 0; methods != null && index < methods.Length; index++) BindNodeClasses(methods[index], signatures[index]);
            GivenNodes.ReadTable(input);
            table = new NodeTable();
        }

        private static void BindNodeClasses(MethodBase method, Signature wanted) {
            for (int index = 0; index < wanted.Parameters.Length; index++) {
                NodeClass.Bind(method.GetParameters()[index].ParameterType, wanted.Parameters[index]);
            }
        }

        private void CallFunction() {
            object[] arguments = ReadArguments(entryMethod, entry);
            object receiver = entryMethod.IsStatic ? null : Activator.CreateInstance(entryMethod.ReflectedType, true);
            Clock.Start();
            object returned = entryMethod.Invoke(receiver, arguments);
            Clock.Stop();
            string result = Environment.GetEnvironmentVariable("GRADER_RESULT");
            if (result != null) Encoder.WriteLength(output, 2);
            Write(returned, entry.Returns);
            if (result != null) Write(arguments[int.Parse(result)], entry.Parameters[int.Parse(result)]);
        }

        private void CallMethods(int count) {
            Encoder.WriteLength(output, count - 1);
            callName = entry.Name;
            Decoder.ReadLength(input);
            Clock.Start();
            object receiver = ((ConstructorInfo)entryMethod).Invoke(ReadArguments(entryMethod, entry));
            while (++call < count) {
                Decoder.ReadLength(input);
                int index = (int)Decoder.Read(input, typeof(int));
                callName = signatures[index].Name;
                Write(methods[index].Invoke(receiver, ReadArguments(methods[index], signatures[index])), signatures[index].Returns);
            }
            Clock.Stop();
        }

        private object[] ReadArguments(MethodBase method, Signature wanted) {
            ParameterInfo[] parameters = method.GetParameters();
            object[] arguments = new object[parameters.Length];
            for (int index = 0; index < arguments.Length; index++) {
                arguments[index] = index < wanted.Parameters.Length ? Decoder.Read(input, parameters[index].ParameterType) : Type.Missing;
            }
            return arguments;
        }

        private void Write(object value, string wanted) {
            if (wanted == "void") output.Write((byte)'n');
            else if (table != null) table.WriteValue(output, value, wanted);
            else Encoder.Write(output, value, 0);
        }
    }
}
