// Tells the judge when the runtime refuses memory. Whole programs have this file too.
namespace GraderDriver {
    using System;
    using System.Reflection;
    using System.Runtime.InteropServices;

    internal static class Refusals {
        private const int NotesFd = 7;
        private const int FirstMemberReference = 0x0A000001;
        private static bool isLooking;

        [DllImport("libc.so.6", EntryPoint = "write")]
        private static extern IntPtr WriteNote(int fd, ref short note, IntPtr size);

#if GRADER_DOTNET
        [System.Runtime.CompilerServices.ModuleInitializer]
        internal static void Start() {
#if GRADER_INVARIANT
            AppContext.SetSwitch("System.Globalization.Invariant", true);
#endif
            AppDomain.CurrentDomain.FirstChanceException += (sender, thrown) => Note(thrown.Exception);
        }
#endif

        /// <summary>Returns whether the failure is a refusal.</summary>
        public static bool Note(Exception failure) {
            if (!(failure is OutOfMemoryException) || (!isLooking && IsSolutionsOwn(failure))) return false;
            short note = (short)'M';
            WriteNote(NotesFd, ref note, (IntPtr)sizeof(short));
            return true;
        }

        /// <summary>A solution may throw one itself, as when its own stack is full.</summary>
        private static bool IsSolutionsOwn(Exception failure) {
            isLooking = true;
            try {
                // The runtime's own has no message, since there may be no room for one.
                FieldInfo message = typeof(Exception).GetField("_message", BindingFlags.NonPublic | BindingFlags.Instance);
                if (message != null && message.GetValue(failure) == null) return false;
                return failure.GetType() != typeof(OutOfMemoryException) || CallsItsConstructor();
            } catch (OutOfMemoryException) {
                return false;
            } finally {
                isLooking = false;
            }
        }

        private static bool CallsItsConstructor() {
            for (int token = FirstMemberReference; ; token++) {
                try {
                    MemberInfo member = typeof(Refusals).Module.ResolveMember(token);
                    if (member is ConstructorInfo && member.DeclaringType == typeof(OutOfMemoryException)) return true;
                } catch (ArgumentOutOfRangeException) {
                    return false;
                } catch (ArgumentException) {
                    // It is generic, and so another.
                }
            }
        }
    }
}
