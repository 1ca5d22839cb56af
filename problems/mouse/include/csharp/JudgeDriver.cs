// Runs a submission that has no Main: calls its CheeseFinder.FindCheese with a mouse that asks the judge.
// The dialogue is on descriptors 3 and 4, so the submission may print what it likes.
namespace JudgeDriver
{
    using System;
    using System.Linq;
    using System.Reflection;
    using System.Runtime.InteropServices;
    using System.Text;
    using System.Threading;

    sealed class RemoteMouse : IMouse
    {
        // Mono's streams open only descriptors that Mono itself made.
        [DllImport("libc.so.6")] static extern IntPtr read(int fd, byte[] buffer, IntPtr count);
        [DllImport("libc.so.6")] static extern IntPtr write(int fd, byte[] buffer, IntPtr count);

        readonly byte[] buffer = new byte[64];

        public bool Move(Direction d)
        {
            int way = (int)d;
            if (way < 0 || way > 3) throw new ArgumentOutOfRangeException("d", way + " is no Direction");
            Say("MOVE " + "NESW"[way]);
            return Listen() == "OK";
        }

        public bool IsCheeseHere()
        {
            Say("SNIFF");
            return Listen() == "YES";
        }

        public void Say(string line)
        {
            write(4, Encoding.ASCII.GetBytes(line + "\n"), (IntPtr)(line.Length + 1));
        }

        // The judge says one short line at a time, and hangs up once it has ruled.
        public string Listen()
        {
            int length = (int)read(3, buffer, (IntPtr)buffer.Length);
            if (length <= 0) Environment.Exit(0);
            return Encoding.ASCII.GetString(buffer, 0, length - 1);
        }
    }

    static class Program
    {
        const int StackBytes = 192 << 20;

        // Found by name, because an IDE puts a new class into a namespace of its own choosing.
        static Func<IMouse, int, int, bool> FindEntry()
        {
            var parameters = new[] { typeof(IMouse), typeof(int), typeof(int) };
            const BindingFlags anyStatic = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
            MethodInfo entry = typeof(IMouse).Assembly.GetTypes()
                .Where(type => type.Name == "CheeseFinder")
                .Select(type => type.GetMethod("FindCheese", anyStatic, null, parameters, null))
                .FirstOrDefault(method => method != null && method.ReturnType == typeof(bool));
            if (entry == null) return null;
            return (Func<IMouse, int, int, bool>)entry.CreateDelegate(typeof(Func<IMouse, int, int, bool>));
        }

        static void Search(Func<IMouse, int, int, bool> findCheese)
        {
            var mouse = new RemoteMouse();
            string[] bounds = mouse.Listen().Split(' ');
            mouse.Say(findCheese(mouse, int.Parse(bounds[0]), int.Parse(bounds[1])) ? "FOUND" : "NONE");
        }

        static int Main()
        {
            Func<IMouse, int, int, bool> findCheese = FindEntry();
            if (findCheese == null)
            {
                Console.Error.WriteLine("A C# submission needs a Main, or a public class CheeseFinder with\n" +
                                        "    public static bool FindCheese(IMouse mouse, int rows, int cols)");
                return 1;
            }
            var search = new Thread(() => Search(findCheese), StackBytes);
            search.Start();
            search.Join();
            return 0;
        }
    }
}
