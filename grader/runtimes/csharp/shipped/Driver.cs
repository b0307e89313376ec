// Answers one request, by reflection on the solution. launch/inside/protocol.hpp has the protocol. The
// driver's files keep to C# 7, for Mono.
namespace GraderDriver {
    using System;
    using System.Collections.Generic;
    using System.Diagnostics;
    using System.IO;
    using System.Reflection;
    using System.Runtime.InteropServices;

    internal static class Program {
        private const int RequestFd = 3;
        private const int ReplyFd = 4;
        private const int HeaderBytes = 14;
        private const int MaxPlaces = 5;
        private const int MaxMessageLength = 2000;

        [DllImport("libc.so.6", EntryPoint = "read")]
        private static extern IntPtr ReadBytes(int fd, ref byte start, IntPtr size);

        [DllImport("libc.so.6", EntryPoint = "write")]
        private static extern IntPtr WriteBytes(int fd, ref byte start, IntPtr size);

        /// <summary>The runtime's own exit would wait for any thread that the solution left.</summary>
        [DllImport("libc.so.6", EntryPoint = "_exit")]
        private static extern void Exit(int code);

        private static byte[] ReadExactly(int size) {
            byte[] bytes = new byte[size];
            for (int done = 0; done < size;) {
                int count = (int)ReadBytes(RequestFd, ref bytes[done], (IntPtr)(size - done));
                if (count == 0) Exit(1);
                done += Math.Max(count, 0);
            }
            return bytes;
        }

        private static BinaryWriter NewFrame() {
            var output = new BinaryWriter(new MemoryStream());
            output.Write(new byte[HeaderBytes]);
            return output;
        }

        private static void Reply(char kind, string text) {
            BinaryWriter output = NewFrame();
            Encoder.WriteText(output, 's', text);
            Send(kind, output, 0);
        }

        /// <summary>Does not return.</summary>
        private static void Send(char kind, BinaryWriter output, long callNanoseconds) {
            var frame = (MemoryStream)output.BaseStream;
            int size = (int)frame.Length;
            frame.Position = 0;
            output.Write(size - sizeof(int));
            output.Write(new[] { (byte)kind, (byte)0 });
            output.Write(callNanoseconds);
            for (int done = 0; done < size;) {
                done += Math.Max((int)WriteBytes(ReplyFd, ref frame.GetBuffer()[done], (IntPtr)(size - done)), 0);
            }
            Exit(0);
        }

        private static void ReplyWithFailure(Exception failure, string call) {
            while ((failure is TargetInvocationException || failure is TypeInitializationException) && failure.InnerException != null) {
                failure = failure.InnerException;
            }
            if (Refusals.Note(failure)) Reply('M', "the heap is full");
            string text = failure.GetType().FullName + ": " + failure.Message.Substring(0, Math.Min(failure.Message.Length, MaxMessageLength));
            var places = new List<string>();
            foreach (StackFrame frame in new StackTrace(failure, true).GetFrames() ?? new StackFrame[0]) {
                string file = Path.GetFileName(frame.GetFileName() ?? "");
                string place = "\n  at " + file + ":" + frame.GetFileLineNumber();
                bool isOwn = frame.GetFileLineNumber() > 0 && Finder.IsSolutions(frame.GetMethod().DeclaringType);
                if (isOwn && places.Count < MaxPlaces && !places.Contains(place)) places.Add(place);
            }
            Reply('E', call + text + string.Concat(places));
        }

        private static void Main(string[] words) {
            byte[] request = ReadExactly(BitConverter.ToInt32(ReadExactly(sizeof(int)), 0));
            var calls = new Calls(words);
            if (calls.Fault != null) Reply('U', calls.Fault);
            if (request.Length == 0) Reply('R', "");
            try {
                BinaryWriter output = NewFrame();
                calls.Answer(request, output);
                Send('A', output, (long)(calls.Clock.Elapsed.TotalSeconds * 1e9));
            } catch (Exception failure) {
                ReplyWithFailure(failure, calls.Place);
            }
        }
    }
}
