package port

import port.berths.Berth
import static port.Fees.charge as bill

@Service
class Harbour extends port.Place implements Lit, Guarded {
    List<Berth> berths = []

    def moor(Vessel vessel) {
        // ignored(vessel)
        if (isFree(vessel)) {
            berths.each { log.info "at ${describe(it)}, not quoted(it)" }
        }
        announce vessel
        def sorter = this.&compare
        return new Ticket('plain ${text()}')
    }
}
