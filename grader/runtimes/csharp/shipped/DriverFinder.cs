namespace GraderDriver {
    using System;
    using System.Collections.Generic;
    using System.Reflection;

    /// <summary>What to call, found without running any of the solution's code.</summary>
    internal static class Finder {
        private const int MaxListed = 10;
        public const BindingFlags OfInstance = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;
        private const BindingFlags Any = OfInstance | BindingFlags.Static;

        public static bool IsSolutions(Type type) {
            return type.Namespace != typeof(Finder).Namespace && type.Namespace != "GraderNodes";
        }

        private static List<Type> OwnTypes() {
            var types = new List<Type>();
            foreach (Type type in typeof(Finder).Assembly.GetTypes()) {
                if (IsSolutions(type) && !type.Name.Contains("<")) types.Add(type);
            }
            return types;
        }

        private static List<MethodBase> OwnMethods() {
            var methods = new List<MethodBase>();
            foreach (Type type in OwnTypes()) {
                foreach (MethodInfo method in type.GetMethods(Any)) {
                    if (method.DeclaringType.Assembly == type.Assembly && !method.Name.Contains("<")) methods.Add(method);
                }
            }
            return methods;
        }

        private static bool Fits(MethodBase method, Signature wanted) {
            ParameterInfo[] parameters = method.GetParameters();
            int count = wanted.Parameters.Length;
            bool fits = (method.IsConstructor || wanted.IsNamed(method.Name)) && parameters.Length >= count && !method.ContainsGenericParameters;
            for (int index = 0; fits && index < parameters.Length; index++) {
                fits = index < count ? Decoder.CanHold(parameters[index].ParameterType, wanted.Parameters[index]) : parameters[index].IsOptional;
            }
            return fits;
        }

        /// <summary>Among several that fit: by its class, then public, then by its very name and parameters.</summary>
        private static int Rank(MethodBase method, Signature wanted) {
            int rank = 0;
            bool isSolution = method.ReflectedType.Name == "Solution";
            bool isWrapper = !isSolution && Environment.GetEnvironmentVariable("GRADER_WRAPPER") != null
                && method is MethodInfo && ((MethodInfo)method).ReturnType != typeof(void);
            bool[] merits = {
                isWrapper, isSolution, method.IsPublic, !method.ReflectedType.IsNested,
                method.Name == wanted.Name, method.GetParameters().Length == wanted.Parameters.Length,
            };
            foreach (bool merit in merits) rank = (2 * rank) + (merit ? 1 : 0);
            return rank;
        }

        /// <summary>Null if none fits.</summary>
        private static MethodBase Best(IEnumerable<MethodBase> methods, Signature wanted) {
            MethodBase best = null;
            foreach (MethodBase method in methods) {
                if (Fits(method, wanted) && (best == null || Rank(method, wanted) > Rank(best, wanted))) best = method;
            }
            return best;
        }

        public static MethodBase FindFunction(Signature wanted) {
            var callable = new List<MethodBase>();
            foreach (MethodBase method in OwnMethods()) {
                Type owner = method.ReflectedType;
                bool canMakeOwner = owner.IsValueType || (!owner.IsAbstract && owner.GetConstructor(OfInstance, null, Type.EmptyTypes, null) != null);
                if (method.IsStatic || canMakeOwner) callable.Add(method);
            }
            return Best(callable, wanted);
        }

        public static MethodBase FindConstructor(Signature wanted) {
            var constructors = new List<MethodBase>();
            foreach (Type type in OwnTypes()) {
                if (wanted.IsNamed(type.Name) && !type.IsAbstract) constructors.AddRange(type.GetConstructors(OfInstance));
            }
            return Best(constructors, wanted);
        }

        public static MethodBase FindMethod(Type owner, Signature wanted) {
            return Best(owner.GetMethods(Any), wanted);
        }

        public static string ExplainMissing(string kind, string name, string wanted) {
            var found = new List<string>();
            List<MethodBase> methods = OwnMethods();
            if (kind == "constructor") {
                foreach (Type type in OwnTypes()) methods.InsertRange(0, type.GetConstructors(OfInstance));
            }
            foreach (MethodBase method in methods) {
                string text = method.ReflectedType.Name + ": " + method.ToString().Replace("System.Collections.Generic.", "").Replace("System.", "");
                text = text.Replace("GraderNodes.", "").Replace("Void .ctor", method.ReflectedType.Name);
                found.Insert(string.Equals(method.Name, name, StringComparison.OrdinalIgnoreCase) ? 0 : found.Count, text);
            }
            string listed = string.Join("\n        ", found.GetRange(0, Math.Min(found.Count, MaxListed)));
            return "no " + kind + " fits the suite\nwanted: " + wanted + "\nfound:  " + (found.Count == 0 ? "no method at all" : listed);
        }
    }
}
