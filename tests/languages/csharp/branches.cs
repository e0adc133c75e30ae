namespace Net
{
#if MODERN
    public class Client : IAsyncDisposable
#else
    public class Client
#endif
    {
#if false
        void Never( {
#endif
        public void Send(
#pragma warning disable CS0618
            Packet packet)
        {
#if DEBUG
            if (packet.Trace) {
#else
            if (packet.Ready) {
#endif
            }
        }
    }
}
