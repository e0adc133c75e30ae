export const useCart = create<Cart>()(
  persist(
    (set, get) => ({
      lines: [],
      total: prices.map((price) => price * 2),
      add: (sku: string) => {
        set({ lines: [...get().lines, sku] });
      },
      search: debounce((query) => {
        find(query);
      }, 300),
    }),
    { name: "cart", onRehydrate: () => log() },
  ),
);

export const slice = (set) => ({ open: () => set(1), nested: { shut: () => set(0) } });
export const typed = () => ({ reset: () => 0 }) satisfies Actions;

export const api = router({
  list: procedure.input(filter).query(({ input }) => find(input)),
  save: guarded(async (input) => {
    await save(input);
  }),
  jobs: ids.map(async (id) => run(id)),
});

function useBerths() {
  const save = debounce(() => {
    store();
  }, 10);
  const local = { hidden: () => 1 };
  useQuery({
    queryFn: async () => {
      const rows = await load();
      return rows;
    },
  });
  return { refresh: () => load() } as const;
}

createApp({
  data: () => ({ count: 0 }),
  methods: { step: _.throttle(function () {}, 50) },
});
