<script module>
  export const LIMIT = 3;
</script>

<script lang="ts" generics="T extends Array<string>">
  let { title, children }: Props = $props();
  export let step = 1;
  $: doubled = step * 2;

  /** Counts up. */
  function add(by: number): void {}
</script>

<svelte:head>
  <script type="application/ld+json">{"a": 1, "b": 2}</script>
</svelte:head>

{#snippet row<T>(item: T, { wide }: Options)}
  <Tabs.Item onclick={() => { add(1) }} class="a {wide ? "b" : 'c'}" {@attach tip(item)}>
    {item.length < 2 ? "}" : `${item}`}
  </Tabs.Item>
{/snippet}

{#each items as { id }, index (id)}
  {@const next = index + 1}
  {@render children?.()}
{:else}
  {#await load().then((r) => r) then value}{value}{/await}
{/each}

<style>
  :global(.row) {
    color: red;
  }
</style>
