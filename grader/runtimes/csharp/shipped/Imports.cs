// A new .NET project has the first seven. A project's own settings, or an ambiguity, leave out more.
#if IMPORTS_true && (GRADER_SDK_IMPORTS || !GRADER_OWN_IMPORTS)
global using System;
global using System.Collections.Generic;
global using System.IO;
global using System.Linq;
global using System.Net.Http;
global using System.Threading;
global using System.Threading.Tasks;
#endif
#if IMPORTS_true && !GRADER_OWN_IMPORTS
global using System.Collections;
global using System.Numerics;
global using System.Text;
global using System.Text.RegularExpressions;
#endif
#if IMPORTS_NODES
global using GraderNodes;
#endif
